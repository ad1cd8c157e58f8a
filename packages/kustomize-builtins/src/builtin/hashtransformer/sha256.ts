// In a file of its own, so that a build with nothing to hash does not load node:crypto.
import { hash as digest } from "node:crypto";

/** The SHA-256 of a text, in hex. */
export function hash(text: string): string {
  return digest("sha256", text);
}
