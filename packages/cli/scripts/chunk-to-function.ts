import { parse } from "es-module-lexer";
import { CHUNK_IMPORT, CHUNK_PARAMETERS } from "../src/launcher/chunk-format.js";

/** `LOAD_NOW(import(…))` gives a chunk of its own as `import(…)` does, and loads it as `require` does. */
export const LOAD_NOW = "__loadNow";

/**
 * Turns one of esbuild's ES module chunks into the function that the launcher runs. Imports become constants, which
 * V8 can inline through, where a general conversion would read a property at each call. That is sound because chunks
 * form no cycles and export no variable that changes; a lint rule enforces the latter.
 */
export function chunkToFunction(code: string): string {
  let [body, copied] = ["", 0];
  function replace(start: number, end: number, text: string): void {
    body += code.slice(copied, start) + text;
    copied = end;
  }

  const [imports, exports] = parse(code);
  for (const { d, n = "", ss, s, se, e } of imports) {
    if (d === -2) replace(ss, e, '({ url: require("node:url").pathToFileURL(__filename).href })');
    else if (d >= 0 && code.endsWith(`${LOAD_NOW}(`, ss)) replace(ss - LOAD_NOW.length - 1, d, "(require");
    else if (d >= 0) replace(ss, ss + "import".length, CHUNK_IMPORT);
    else replace(ss, se, requireStatement(code.slice(ss, s - 1), n));
  }
  // esbuild gathers a chunk's exports in one last statement.
  if (exports.length > 0) {
    const pairs = exports.map(({ n, ln }) => `${JSON.stringify(n)}: ${ln ?? n}`);
    const start = code.lastIndexOf("export", exports[0]!.ls);
    replace(start, code.indexOf("}", start) + 1, `Object.assign(exports, { ${pairs.join(", ")} })`);
  }
  return toAscii(`(function (${CHUNK_PARAMETERS.join(", ")}) {"use strict"; ${body}${code.slice(copied)}\n})`);
}

function requireStatement(head: string, specifier: string): string {
  const required = `require(${JSON.stringify(specifier)})`;
  const bindings = /\{[^}]*\}|[\w$]+(?=\s*,|\s+from\s*$)/g;
  const declarations = [...head.matchAll(bindings)].map(([names]) => `${names.replaceAll(" as ", ": ")} = ${required}`);
  return declarations.length === 0 ? required : `const ${declarations.join(", ")}`;
}

/** V8 then keeps the text at one byte a character. esbuild escapes all else, but not regular expressions or comments. */
function toAscii(code: string): string {
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
