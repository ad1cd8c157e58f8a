import { setImmediate } from "node:timers/promises";
import type { FileEvent, Session } from "../language.js";
import { type CheckedRoot, findingsOf } from "./findings.js";
import { needsCode, needsNetwork, type Root, type Roots } from "./roots.js";

/** An edit ends the worker if it is busy, so it is started only in a pause. */
const PAUSE_MS = 250;

/** Keeps the diagnostics of `cfg check` current for the roots that use an open file. */
export class RootChecks {
  private readonly checked = new Map<string, CheckedRoot>();
  /** The roots that only the worker can build. */
  private readonly waiting = new Map<string, Root>();
  /** The roots whose remote bases may be fetched, because one of their files has just been saved. */
  private readonly saved = new Set<string>();
  private readonly pending: FileEvent[] = [];
  private events = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly session: Session,
    private readonly roots: Roots,
  ) {}

  fileChanged(event: FileEvent): void {
    this.events++;
    this.pending.push(event);
    clearTimeout(this.timer);
  }

  /** Gives up when a file changes, since it is then called again. */
  async check(paths: readonly string[]): Promise<void> {
    const { events } = this;
    const wanted = new Map(paths.flatMap((path) => this.roots.using(path)).map((each) => [each.root, each]));
    for (const root of this.checked.keys()) if (!wanted.has(root)) this.forget(root);
    for (const event of this.pending.splice(0)) if (wanted.size > 0) this.outdate(event);

    for (const root of wanted.values()) {
      if (this.checked.has(root.root)) continue;
      const answer = await this.roots.askInProcess("checkRoot", root);
      // Yields to the event loop, so that edits and requests are handled.
      await setImmediate();
      if (events !== this.events) return;

      const isForWorker = needsCode(answer) || (needsNetwork(answer) && this.saved.has(root.root));
      const waits = isForWorker && this.session.worker !== undefined;
      if (waits) this.waiting.set(root.root, root);
      const diagnostics = answer.diagnostics.filter(({ severity }) => !waits || severity !== "error");
      this.checked.set(root.root, { ...root, diagnostics, matches: answer.value ?? [] });
    }

    this.show();
    if (this.waiting.size === 0) return;
    this.timer = setTimeout(() => this.session.inBackground(() => this.checkInWorker(paths)), PAUSE_MS).unref();
  }

  private outdate({ kind, path }: FileEvent): void {
    if (kind === "edit") this.saved.clear();
    else for (const root of this.checked.keys()) this.forget(root);
    if (kind !== "edit" && kind !== "save") return;

    for (const { root } of this.roots.using(path)) {
      this.forget(root);
      if (kind === "save") this.saved.add(root);
    }
  }

  private forget(root: string): void {
    this.checked.delete(root);
    this.waiting.delete(root);
  }

  private async checkInWorker(paths: readonly string[]): Promise<void> {
    const { events, roots } = this;
    const { diagnostics, documents } = this.session;
    for (const root of this.waiting.values()) {
      let answer = await roots.askWorker("checkRoot", root, "code");
      if (answer !== undefined && events === this.events && needsNetwork(answer) && this.saved.has(root.root)) {
        answer = await roots.askWorker("checkRoot", root, "remote bases");
      }
      if (answer === undefined || events !== this.events) return;

      this.waiting.delete(root.root);
      this.checked.set(root.root, { ...root, diagnostics: answer.diagnostics, matches: answer.value ?? [] });
    }

    this.show();
    for (const path of paths) diagnostics.expect(documents.uriOf(path));
    diagnostics.publish();
  }

  private show(): void {
    const { diagnostics } = this.session;
    diagnostics.set("roots", findingsOf([...this.checked.values()], this.roots, diagnostics));
  }
}
