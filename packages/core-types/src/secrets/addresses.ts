import type { SecretRange } from "./secret-range.js";

/** Each captures the secret part. A path that was made of an address has lost one of its two slashes. */
const PATTERNS = [
  // A token in the place of the user's name.
  /\bhttps?:\/\/?([^\s/"']+)@/dgi,
  // A user and a password, which may hold a `/` or an `@` that should have been escaped. Digits alone are a port.
  /\w:\/\/([^\s/:@"']*:(?!\d+\/)[^\s"',]{1,512})@/dg,
  // The same without a scheme, as git addresses may be written.
  /(?<![^\s"'`[,])([\w.%-]+:[^\s/@"',]+)@[\w-]+(?:\.[\w-]+)+[/:]/dg,
  /[?&](?:[\w.-]{0,40}(?:token|secret|password|signature|credential|api[_-]?key)|key|sig|auth|jwt|pwd)=([^\s&#"'`,\]}]+)(?<!:)/dgi,
];

/** `$(PASSWORD)`, `${PASSWORD}` or `{{ password }}` stands for a secret, and is none. */
const PLACEHOLDER = /(?:^|:)(?:\$\(\w+\)|\$\{\w+\}|\{\{.*)$/;

/** The credentials and tokens of the addresses in a text. */
export function findAddressSecrets(text: string): SecretRange[] {
  if (!/[@?&]/.test(text)) return [];

  const ranges: SecretRange[] = [];
  for (const pattern of PATTERNS) {
    for (const match of text.matchAll(pattern)) {
      const secret = match[1]!;
      if (PLACEHOLDER.test(secret)) continue;
      const [start, end] = match.indices![1]!;
      ranges.push({ start, end, value: secret.slice(secret.indexOf(":") + 1) });
    }
  }
  return ranges;
}
