import { isList, type Value } from "@cfg/core-types";
import type { Node } from "../../binding/code.js";
import type { End, Field } from "../../binding/schema.js";
import { Cell } from "../cell.js";
import type { Owner } from "../expressions.js";
import { valueOrCell } from "../fields.js";
import type { Frame } from "../frame.js";
import { Instance, Slot, SlotCell } from "../instance.js";
import { type Code, type EffectAnalysis, makesNewInstance, originsOf } from "./effects.js";
import { type Claim, type ClaimNode, claimNodeOf, type ClaimGraph } from "./claim-graph.js";
import type { Suspension } from "./suspension.js";

/** How far to follow what a suspension waits for. Giving up early only keeps a claim that could have been dropped. */
const LONGEST_SEARCH = 24;

/** A longer list is claimed through its whole end. Many suspensions may name one list, and each would claim every item. */
const LONGEST_LIST = 256;

/** Turns what one suspension's code may do into claims, on single slots where its paths can be followed already. */
export class Claims {
  /** The latest, which leads to the others. */
  made: Claim | undefined = undefined;
  /** When one of these changes, the claims can be made more exact, or have to be made wider. */
  readonly dependsOn: (Cell | Slot)[] = [];

  constructor(
    private readonly suspension: Suspension,
    private readonly graph: ClaimGraph,
    private readonly analysis: EffectAnalysis,
  ) {}

  /** Claims all that some code may do when it runs in this frame, or in one inside it. */
  ofCode(code: Code, frame: Frame, manner: "direct" | "indirect" = "direct"): void {
    const { writes, constructs } = this.analysis.of(code);
    for (const entity of constructs) this.claim(this.graph.of(entity), false);
    for (const { ends, at, isDirect } of writes) this.claimEnds(ends, at, frame, isDirect && manner === "direct");
  }

  /** Claims both ends of an assignment whose target is known, and whose value is yet to come. */
  ofAssignment({ instance, field }: Owner, value: Node, frame: Frame): void {
    if (field.kind !== "single") this.claimSlot(instance.slot(field), true);
    const { reverse } = field.member;
    if (reverse === undefined || reverse.kind === "single") return;
    for (const origin of originsOf(value)) this.claimEnds([reverse], origin, frame, false);
  }

  private claimEnds(ends: readonly End[], at: Node | undefined, frame: Frame, isDirect: boolean): void {
    const target = at && this.peek(at, frame);
    if (target === "new") return;
    if (target === undefined || (isList(target.value) && target.value.length > LONGEST_LIST)) {
      for (const end of ends) this.claim(this.graph.of(end), false);
    } else this.claimOn(target.value, ends, isDirect);
  }

  private claimOn(target: Value, ends: readonly End[], isDirect: boolean): void {
    if (isList(target)) for (const item of target) this.claimOn(item, ends, isDirect);
    if (!(target instanceof Instance)) return;
    const { entity } = target;
    for (const { owner, name } of ends) {
      const field = entity.lineage.has(owner) ? entity.fields.get(name) : undefined;
      if (field !== undefined && field.kind !== "attribute") this.claimSlot(target.slot(field), isDirect);
    }
  }

  private claimSlot(slot: Slot, isPromise: boolean): void {
    if (slot.isClosed) return;
    // Code that waits for this very slot cannot add to it before it closes, so it does not keep it open.
    const read = slot.isWanted ? awaitedRead(this.suspension.on, slot, { left: LONGEST_SEARCH }) : undefined;
    if (read !== undefined) this.dependsOn.push(read);
    this.claim(claimNodeOf(slot), isPromise, read === undefined);
  }

  private claim(node: ClaimNode, isPromise: boolean, keepsOpen = true): void {
    const source = this.suspension.on instanceof Slot ? this.suspension.on : undefined;
    const claim: Claim = {
      node,
      source,
      isWaiting: keepsOpen && source === undefined,
      isPromise,
      isActive: true,
      earlier: this.made,
    };
    if (source !== undefined) (node.feeds ??= []).push(claim);
    if (claim.isWaiting) node.waiting++;
    if (isPromise) node.promises++;
    this.made = claim;
  }

  /** Follows a path without waiting. It is "new" if it leads to an instance yet to be made, and undefined if it could lead anywhere. */
  private peek(node: Node, frame: Frame): { readonly value: Value } | "new" | undefined {
    switch (node.kind) {
      case "self":
        return { value: frame.self! };
      case "variable": {
        const { variable } = node;
        const found = frame.homeOf(variable) && this.ifThere(frame.read(variable));
        return found ?? (variable.sources.every(makesNewInstance) ? "new" : undefined);
      }
      case "member": {
        const field = frame.self!.entity.fields.get(node.name);
        return field === undefined ? this.peek(node.otherwise, frame) : this.peekField(frame.self!, field);
      }
      case "field": {
        const base = this.peek(node.of, frame);
        if (base === undefined || base === "new") return undefined;
        const field = base.value instanceof Instance ? base.value.entity.fields.get(node.name) : undefined;
        return field === undefined ? { value: null } : this.peekField(base.value as Instance, field);
      }
      default:
        return { value: null };
    }
  }

  private peekField(instance: Instance, field: Field): { readonly value: Value } | undefined {
    if (field.kind === "attribute") return { value: null };
    if (field.kind === "single") return this.ifThere(valueOrCell(instance, field));
    const slot = instance.slot(field);
    if (slot.isClosed) return { value: field.kind === "multi" ? slot.members : (slot.members[0] ?? null) };
    this.dependsOn.push(slot);
    return undefined;
  }

  private ifThere(result: Value | Cell): { readonly value: Value } | undefined {
    if (!(result instanceof Cell)) return { value: result };
    this.dependsOn.push(result);
    return undefined;
  }
}

/** The read of a slot that must be answered before a suspension's code can run, if there is one. */
function awaitedRead(on: Cell | Slot, slot: Slot, steps: { left: number }): SlotCell | undefined {
  if (on instanceof SlotCell) return on.slot === slot ? on : undefined;
  if (on instanceof Slot || on.needs === undefined) return undefined;
  for (let at = 0; at < on.needs.length; at++) {
    const needed = on.needs[at];
    if (!(needed instanceof Cell)) continue;
    if (steps.left-- <= 0) break;
    const read = needed.value === undefined ? awaitedRead(needed, slot, steps) : undefined;
    if (read !== undefined) return read;
  }
  return undefined;
}
