import type { Steps, Timeline } from "@cfg/kustomize/internal";
import { locateField, type Report } from "@cfg/plugin-sdk/internal";
import { fromPlain, Resource, type Path } from "@cfg/resources";
import type { Cluster } from "./options.js";
import { Manifests, runRules } from "./run-rules.js";

/** Asks the rules about the earlier states of one resource. */
export class Replay {
  readonly #faultsByTime = new Map<number, Set<string>>();

  constructor(
    readonly timeline: Timeline,
    private readonly cluster: Cluster,
  ) {}

  /**
   * The time of the edit that introduced a report's fault, which the resource has had ever since. It looks back as far
   * as `earliest`.
   */
  async startOf(report: Report, earliest: number): Promise<number> {
    const fault = faultOf(report);
    const times = new Set(this.timeline.edits.map(({ time }) => time).filter((time) => time > earliest));
    for (const time of Array.from(times).reverse()) {
      if (!(await this.#faultsBefore(time)).has(fault)) return time;
    }
    return earliest;
  }

  async #faultsBefore(time: number): Promise<Set<string>> {
    let faults = this.#faultsByTime.get(time);
    if (faults === undefined) {
      const node = fromPlain(this.timeline.before(time) ?? {});
      const reports = node.kind === "map" ? await runRules(new Manifests([new Resource(node)]), this.cluster) : [];
      faults = new Set(reports.map(faultOf));
      this.#faultsByTime.set(time, faults);
    }
    return faults;
  }
}

/** A path of a resource as keys and indexes. */
export function stepsOf(resource: Resource | undefined, path: Path = []): Steps {
  return resource === undefined ? [] : locateField(resource, path).field;
}

/** What makes two reports the same fault. Indexes are left out, since patches reorder lists. */
function faultOf({ code, resource, path }: Report): string {
  return JSON.stringify([code, ...stepsOf(resource, path).filter((step) => typeof step === "string")]);
}
