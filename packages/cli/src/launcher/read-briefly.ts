import { closeSync, openSync, readSync } from "node:fs";

let buffer = Buffer.allocUnsafeSlow(2 ** 20);

/**
 * A file's bytes, which the next call overwrites. A start reads megabytes in dozens of files, and fresh memory for each
 * would cost it more than the reading does.
 */
export function readBriefly(path: string): Buffer {
  const descriptor = openSync(path, "r");
  try {
    for (let length = 0; ;) {
      if (length === buffer.length) buffer = Buffer.concat([buffer], 2 * length);
      const count = readSync(descriptor, buffer, length, buffer.length - length, null);
      if (count === 0) return buffer.subarray(0, length);
      length += count;
    }
  } finally {
    closeSync(descriptor);
  }
}
