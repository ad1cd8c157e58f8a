/** Whether a value is an object with keys, as opposed to an array, null or a scalar. */
export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The `code` of an error from Node or the operating system, such as `ENOENT`. */
export function errorCodeOf(thrown: unknown): string | undefined {
  return isRecord(thrown) && typeof thrown.code === "string" ? thrown.code : undefined;
}

/** Such a code for a message: "permission denied (EACCES)". */
export function describeErrorCode(code: string): string {
  const known = process.getBuiltinModule("node:util").getSystemErrorMap().values();
  const meaning = new Map(known).get(code);
  return meaning === undefined ? code : `${meaning} (${code})`;
}

/** Orders strings by their UTF-16 code units, which is the same on every machine and in every locale. */
export function compareText(left: string, right: string): number {
  if (left === right) return 0;
  return left < right ? -1 : 1;
}

/** The longest delay that `setTimeout` takes. Node fires a longer timer at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;
