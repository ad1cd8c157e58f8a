import type { SourceMap, SourceMapPayload } from "node:module";
import { nodeModule } from "./node-module.js";

/** A place in a source file. The line and the column count from 1. */
interface SourcePosition {
  /** The position of the file among those that the code was generated from. */
  readonly file: number;
  readonly line: number;
  readonly column: number;
}

/** Finds where a place in generated code comes from. The line and the column count from 1. */
export type PositionMap = (line: number, column: number) => SourcePosition | undefined;

/** Reads a source map, when it is first asked. */
export function positionMap(json: string): PositionMap {
  let map: SourceMap | undefined;
  return (line, column) => {
    map ??= new (nodeModule().SourceMap)(JSON.parse(json) as SourceMapPayload);
    const entry = map.findEntry(line - 1, column - 1);
    if (!("originalSource" in entry) || entry.generatedLine !== line - 1) return undefined;
    const file = /file(\d+)$/.exec(entry.originalSource)?.[1];
    return file === undefined
      ? undefined
      : { file: Number(file), line: entry.originalLine + 1, column: entry.originalColumn + 1 };
  };
}

/** The last line of code that carries its own source map. */
export function sourceMapComment(json: string): string {
  return `//# sourceMappingURL=data:application/json;base64,${Buffer.from(json).toString("base64")}`;
}
