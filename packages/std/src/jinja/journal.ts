const UNFINISHED: unique symbol = Symbol("unfinished");

/**
 * Lets a rendering go on where it had to wait. The host waits for a value by throwing, which unwinds the rendering. It is
 * then run again from the top, and each step that it had finished gives its recorded result and does not run.
 *
 * A finished step takes the place of those inside it, and a loop forgets its finished rounds. So the journal is about as
 * long as the template is deep, and going on costs the same however much has been rendered.
 */
export class Journal {
  private readonly results: unknown[] = [];
  /** The number of the next step. */
  position = 0;
  /** How many steps were recorded before the wait; zero once the rendering is past them. */
  private recorded = 0;

  /** Whether the rendering is on its way back to where it had to wait. */
  get isReplaying(): boolean {
    return this.position < this.recorded;
  }

  /** To be called before the rendering runs from the top. */
  replay(): void {
    this.recorded = Math.max(this.recorded, this.position);
    this.position = 0;
  }

  /** Runs a step, unless it was finished before. Whatever has an effect, or makes or reads what can change, is one. */
  once<Result, Argument = void>(step: (argument: Argument) => Result, argument?: Argument): Result {
    const { results } = this;
    const at = this.position++;
    if (at >= this.recorded) results[at] = UNFINISHED;
    else if (results[at] !== UNFINISHED) return results[at] as Result;

    const result = step(argument as Argument);
    results[at] = result;
    this.forgetFrom(at + 1);
    return result;
  }

  /** Starts a step that records how far it came, with `save`. Gives what it saved before the wait, if anything. */
  resume(): unknown {
    const at = this.position++;
    if (at >= this.recorded) this.results[at] = undefined;
    return this.results[at];
  }

  save(step: number, state: unknown): void {
    this.results[step] = state;
  }

  /** A journal that has waited is in the old generation, from where it would keep its garbage alive for long. */
  clear(): void {
    this.results.fill(undefined);
  }

  /** Drops the steps from a position on. The caller has noted that they are done, and will not come to them again. */
  forgetFrom(position: number): void {
    this.position = position;
    this.recorded = 0;
  }
}
