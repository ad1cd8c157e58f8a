import { flattened } from "@cfg/core-types";

const CHUNK_LENGTH = 8192;

/** Builds a text from lines of another, each moved to the left. Neighbours that move equally far are copied as one. */
export class Unindenter {
  private chunks = "";
  private pieces = "";
  /** The stretch of the source that waits to be copied. It starts a line. */
  private start = 0;
  private end = 0;
  private shift = 0;

  constructor(private readonly source: string) {}

  /** Copies from the start of a line, leaving out its first `shift` spaces. */
  copy(lineStart: number, end: number, shift: number): void {
    if (lineStart !== this.end || shift !== this.shift) {
      this.flush();
      this.start = lineStart;
      this.shift = shift;
    }
    this.end = end;
  }

  /** Makes the last copy longer. */
  copyUpTo(end: number): void {
    this.end = end;
  }

  /** Adds text that is not in the source. */
  write(text: string): void {
    this.flush();
    this.pieces += text;
  }

  finish(): string {
    this.flush();
    return this.chunks + this.pieces;
  }

  private flush(): void {
    if (this.start === this.end) return;
    const lines = this.source.slice(this.start + this.shift, this.end);
    const unindented = this.shift === 0 ? lines : lines.split(`\n${" ".repeat(this.shift)}`).join("\n");
    this.start = this.end = -1;

    // A long copy stays a view of the source. Short pieces would take more room than their text.
    if (unindented.length < CHUNK_LENGTH && this.pieces.length < CHUNK_LENGTH) {
      this.pieces += unindented;
    } else {
      this.chunks += flattened(this.pieces) + unindented;
      this.pieces = "";
    }
  }
}
