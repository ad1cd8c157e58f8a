import { didYouMean, type DiagnosticError } from "@cfg/core-types";
import { countOf, markSecretPatch } from "@cfg/core-types/internal";
import { describeNode, isNull, MapEntry, newScalar } from "../yaml/index.js";
import type { ListNode, MapNode, ReadOptions, YamlNode } from "../yaml/index.js";
import { Budget } from "../yaml/limits.js";
import { errorAt } from "../yaml/report.js";
import { rereadInPlace, resolvedCopy } from "../yaml/round-trip.js";
import { checkOperation, type JsonPatch, type JsonPatchOperation } from "./read-json-patch.js";

/**
 * The resource after a JSON patch, as a new tree. It goes through JSON as in kustomize, so its scalars are resolved and
 * quoted anew; the nodes that the patch leaves alone keep their origins.
 */
export function applyJsonPatch(
  resource: MapNode,
  patch: JsonPatch,
  options: ReadOptions = {},
  afterEach?: (operation: JsonPatchOperation, root: MapNode) => void,
): MapNode {
  if (resource.getText("kind") === "Secret") {
    for (const { origin } of patch) if (origin.file) markSecretPatch(origin.file, origin.offset);
  }
  const document = new PatchedDocument(resolvedCopy(resource, options.warn) as MapNode, new Budget(options.limits));
  for (const operation of patch) {
    document.apply(operation);
    afterEach?.(operation, document.root);
  }
  rereadInPlace(document.root, options.warn);
  return document.root;
}

/** The last step of a path, and the collection that it is a step in. */
interface Place {
  readonly parent: MapNode | ListNode;
  readonly step: string;
  readonly parentPath: string;
  readonly depth: number;
}

class PatchedDocument {
  private operation!: JsonPatchOperation;

  constructor(
    public root: MapNode,
    private readonly budget: Budget,
  ) {}

  apply(operation: JsonPatchOperation): void {
    checkOperation(operation);
    this.operation = operation;
    const { op, path, from = "", origin } = operation;
    const given = operation.value ?? newScalar("null", "null", origin);
    const value = this.budget.copy(given, path.split("/").length - 1, () => origin);
    if (op === "add") this.add(this.placeOf(path), value);
    else if (op === "remove") this.remove(this.placeOf(path));
    else if (op === "replace") this.replace(path, value);
    else if (op === "test") this.test(path === "" ? this.root : this.get(this.placeOf(path)), value);
    else {
      const source = this.placeOf(from);
      const found = this.get(source) ?? newScalar("null", "null", origin);
      if (op === "move") this.remove(source);
      const place = this.placeOf(path);
      const copy = this.budget.copy(found, place.depth, () => origin);
      ({ file: copy.file, offset: copy.offset } = origin);
      this.add(place, copy);
    }
  }

  private placeOf(path: string): Place {
    // What stands before the first slash is ignored, as in kustomize.
    const written = path.split("/").slice(1);
    const steps = written.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    let place: Place = { parent: this.root, step: steps[0]!, parentPath: "", depth: 1 };
    for (let index = 1; index < steps.length; index++) {
      const parent = this.get(place);
      const parentPath = `${place.parentPath}/${written[index - 1]!}`;
      if (parent === undefined) {
        const isInKey = /\/(?:annotations|labels|matchLabels|nodeSelector)$/.test(place.parentPath);
        const key = written.slice(index - 1).join("~1");
        throw this.missing(
          place,
          isInKey ? `write the key as \`${key}\`` : `add \`${parentPath}\` first: a JSON patch creates no parents`,
        );
      }
      if (parent.kind === "scalar") throw this.failure(`\`${parentPath}\` is ${describeNode(parent)}`, parent);
      place = { parent, step: steps[index]!, parentPath, depth: index + 1 };
    }
    return place;
  }

  private get(place: Place): YamlNode | undefined {
    const { parent, step } = place;
    return parent.kind === "map" ? parent.get(step) : parent.items[this.indexOf(place, parent.items.length)];
  }

  private add(place: Place, value: YamlNode): void {
    const { parent, step } = place;
    if (parent.kind === "map") this.setKey(parent, step, value);
    else if (step === "-") parent.items.push(value);
    else parent.items.splice(this.indexOf(place, parent.items.length + 1), 0, value);
  }

  private remove(place: Place): void {
    const { parent, step } = place;
    if (parent.kind === "list") parent.items.splice(this.indexOf(place, parent.items.length), 1);
    else if (!parent.delete(step)) throw this.missing(place, undefined);
  }

  private replace(path: string, value: YamlNode): void {
    if (path === "") {
      if (value.kind !== "map") throw this.failure(`a resource cannot become ${describeNode(value)}`, this.root);
      this.root = value;
      return;
    }
    const place = this.placeOf(path);
    if (place.parent.kind === "map") this.setKey(place.parent, place.step, value);
    else place.parent.items[this.indexOf(place, place.parent.items.length)] = value;
  }

  /** A new key is written in the operation's path, so that is its origin. */
  private setKey(map: MapNode, key: string, value: YamlNode): void {
    const { file, offset } = this.operation.origin;
    if (map.entry(key) === undefined) map.entries.push(new MapEntry(key, value, file, offset));
    else map.set(key, value);
  }

  private test(found: YamlNode | undefined, expected: YamlNode): void {
    if (found === undefined ? isNull(expected) : areEqual(found, expected)) return;
    throw this.failure(
      found === undefined ? "the field is missing" : "the field has another value",
      found ?? this.root,
    );
  }

  /** A negative index counts from the end. */
  private indexOf({ parent, step, parentPath }: Place, length: number): number {
    if (!/^[-+]?\d+$/.test(step)) {
      const help = step === "-" ? "only `add` takes `-`; the last item is `-1`" : "address an item by its position";
      throw this.failure(`\`${parentPath}\` is a list, and \`${step}\` is not an index`, parent, help);
    }
    const index = Number(step) < 0 ? Number(step) + length : Number(step);
    if (index >= 0 && index < length) return index;
    const count = parent.kind === "list" ? parent.items.length : 0;
    throw this.failure(`\`${parentPath}\` has ${countOf(count, "item")}, so no index ${step}`, parent);
  }

  private missing({ parent, step, parentPath }: Place, help: string | undefined): DiagnosticError {
    const keys = parent.kind === "map" ? parent.entries.map(({ key }) => key) : [];
    const slashed = keys.find((key) => key.startsWith(`${step}/`));
    const hint =
      slashed === undefined ? didYouMean(step, keys) : `write the key as \`${slashed.replaceAll("/", "~1")}\``;
    return this.failure(
      `${parentPath === "" ? "the resource" : `\`${parentPath}\``} has no \`${step}\``,
      parent,
      hint ?? help,
    );
  }

  private failure(reason: string, node: YamlNode, help?: string): DiagnosticError {
    const { op, path, origin } = this.operation;
    const kind = this.root.getText("kind") ?? "resource";
    const name = this.root.getMap("metadata")?.getText("name") ?? "";
    return errorAt("json-patch-failed", `\`${op} ${path}\` fails on ${kind}/${name}: ${reason}`, origin, {
      help,
      related: [node, "in the resource"],
    });
  }
}

/** Numbers are compared by their text, so `1.0` is not `1`. */
function areEqual(left: YamlNode, right: YamlNode | undefined): boolean {
  if (left.kind === "scalar") {
    return (
      right?.kind === "scalar" && left.text === right.text && (left.type === "string") === (right.type === "string")
    );
  }
  if (left.kind === "list") {
    if (right?.kind !== "list" || left.items.length !== right.items.length) return false;
    return left.items.every((item, index) => areEqual(item, right.items[index]));
  }
  if (right?.kind !== "map" || left.entries.length !== right.entries.length) return false;
  return left.entries.every(({ key, value }) => areEqual(value, right.get(key)));
}
