/** Neighbouring roots tend to share their bases, so a thread takes a few at once. */
const MOST_AT_ONCE = 8;

/** Hands out the indexes of roots to threads. Its counter is shared memory, so no thread waits for another. */
export class RootQueue {
  constructor(
    readonly size: number,
    readonly counter: Int32Array = new Int32Array(new SharedArrayBuffer(4)),
  ) {}

  get remaining(): number {
    return Math.max(0, this.size - Atomics.load(this.counter, 0));
  }

  /**
   * The next few indexes, and fewer towards the end, so that the threads finish together. None when all are taken.
   * @param areSmall Whether the roots are likely to be done soon, so that taking several delays the end little.
   */
  take(areSmall: boolean): number[] {
    const count = Math.min(MOST_AT_ONCE, Math.ceil(this.remaining / (areSmall ? 4 : 32)));
    const first = Atomics.add(this.counter, 0, count);
    return Array.from({ length: Math.max(0, Math.min(count, this.size - first)) }, (_, index) => first + index);
  }

  /** Leaves nothing to take. */
  close(): void {
    Atomics.store(this.counter, 0, this.size);
  }
}
