/** The clones of remote bases, which one build or several use. */
export class SharedClones {
  /**
   * The folder of each clone, by repository and ref. A failure is kept too, since trying again for each root could cost
   * each of them the whole timeout.
   */
  readonly folders = new Map<string, Promise<string>>();
  readonly #removals: (() => void)[] = [];

  atEnd(remove: () => void): void {
    this.#removals.push(remove);
  }

  remove(): void {
    this.folders.clear();
    for (const remove of this.#removals.splice(0)) remove();
  }
}
