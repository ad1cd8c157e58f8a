export { decodeEscapes } from "./escapes.js";
export { flattened } from "./flat-text.js";
export { floatText } from "./float-text.js";
export { formatValue } from "./format-value.js";
export { parseFloatText, parseIntText } from "./number-parsing.js";
export { compilePattern, type Pattern } from "./pattern/index.js";
export { asciiText, castText, nestedText, plainText, quoted, wholeFloatAsInt } from "./value-text.js";
