// What only cfg's own packages need. Nothing here is promised to stay.
export { withNote, withPath, withPaths, withSpan } from "./diagnostics/amend.js";
export { levelOf } from "./diagnostics/diagnostic.js";
export { isIgnoredInPlace } from "./diagnostics/ignore-comments.js";
export { countOf, listFirst } from "./diagnostics/phrases.js";
export { compareText, describeErrorCode, errorCodeOf, isRecord, LONGEST_TIMER_MS } from "./helpers.js";
export { MASK, maskAddresses, Secrets, secretsOf, SHARED_SECRETS, withSecrets } from "./secrets/secrets.js";
export type { SecretSource } from "./secrets/secrets.js";
export {
  lineHoldsSecret,
  markMalformed,
  markSecretPatch,
  markValuesFile,
  shareSecretMarks,
} from "./secrets/source-secrets.js";
export { LAST_APPLIED } from "./secrets/yaml-secrets.js";
export { checkHeap, joinOutput, requireRoom, withSizeRefusal } from "./memory.js";
export { foreignCode, runningCode, type RunningCode } from "./running-code.js";
