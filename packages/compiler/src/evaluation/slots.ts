import { isUnknown, labelled, type Span, Unknown, type Value } from "@cfg/core-types";
import { ModelError } from "../report.js";
import type { Result } from "./cell.js";
import { sharedKeyHelp } from "./index-tables.js";
import { doubleAssignment } from "./frame.js";
import { type Listener, type Slot, SlotCell } from "./instance.js";
import type { Run } from "./run.js";
import { restoreWrittenOrder } from "./written-order.js";

/** An addition to a slot that was closed, because a read needed all of it. */
export class LateAddition extends ModelError {
  constructor(
    readonly slot: Slot,
    span: Span,
  ) {
    const spans = [labelled(span, "this adds to it")];
    if (slot.readAt !== undefined) spans.push(labelled(slot.readAt, "this needs it complete"));
    spans.push(labelled(slot.owner.span, "the instance"));
    super("late-addition", `${slotName(slot)} gains a member after it had to be complete`, spans, {
      help: "what depends on all of a relation, or on its being empty, cannot add to it; add to another relation",
    });
  }
}

export function slotName({ owner, field }: Slot): string {
  return `\`${owner.entity.shortName}.${field.name}\``;
}

/** Adds a member at this end only. False if it was one already. */
export function addMember(run: Run, slot: Slot, member: Value, span: Span): boolean {
  if (slot.has(member)) return false;
  if (slot.isClosed) throw refusal(slot, member, span);
  if (slot.readAt !== undefined) run.scheduler.guesses.noteAddition(slot);
  slot.push(member);
  slot.listeners?.forEach(tellGrown);
  if (slot.defined !== undefined && !isUnknown(member)) {
    run.agenda.resolve(slot.defined, true);
    slot.defined = undefined;
  }
  const { lower, upper } = slot.field.member;
  if (slot.members.length >= upper) {
    slot.sealedAt = span;
    closeSlot(run, slot);
  } else if (slot.members.length === lower && slot.isWanted) run.scheduler.reconsider(slot);
  return true;
}

function tellGrown(listener: Listener): void {
  listener.grown();
}

function tellClosed(listener: Listener): void {
  listener.closed();
}

function refusal(slot: Slot, member: Value, span: Span): ModelError {
  const { sealedAt, members, field } = slot;
  if (sealedAt !== undefined && (members.length === 0 || field.kind === "optional")) {
    return doubleAssignment(slotName(slot), [member, span], [members[0] ?? null, sealedAt], sharedKeyHelp(slot.owner));
  }
  if (members.length < field.member.upper) return new LateAddition(slot, span);
  const spans = [labelled(span, "one too many"), labelled(field.member.span, "declared here")];
  return new ModelError("relation-bounds", `${slotName(slot)} holds at most ${String(field.member.upper)}`, spans);
}

/** Assigns null, which says that the slot stays empty. */
export function declareEmpty(run: Run, slot: Slot, span: Span): void {
  if (slot.field.member.lower > 0) {
    const spans = [span, labelled(slot.field.member.span, "declared here")];
    throw new ModelError(
      "relation-bounds",
      `${slotName(slot)} needs at least ${String(slot.field.member.lower)}, so it cannot be null`,
      spans,
    );
  }
  const [member] = slot.members;
  if (member !== undefined) {
    throw doubleAssignment(
      slotName(slot),
      [null, span],
      [member, slot.sealedAt ?? slot.owner.span],
      sharedKeyHelp(slot.owner),
    );
  }
  slot.sealedAt ??= span;
  closeSlot(run, slot);
}

export function closeSlot({ agenda }: Run, slot: Slot): void {
  if (slot.isClosed) return;
  slot.isClosed = true;
  slot.listeners?.forEach(tellClosed);
  restoreWrittenOrder(slot);
  if (slot.whole !== undefined) agenda.resolve(slot.whole, slot.members);
  if (slot.defined !== undefined) agenda.resolve(slot.defined, slot.members.length > 0 ? new Unknown() : false);
  slot.whole = slot.defined = slot.listeners = undefined;
}

/** The list of all members, which is there only once the slot has closed. */
export function readWhole(run: Run, slot: Slot, span: Span): Result {
  if (slot.isClosed) return slot.members;
  if (slot.whole === undefined) {
    slot.whole = new SlotCell(slot);
    run.scheduler.want(slot, span);
  }
  return slot.whole;
}

/** True at the first known member; false only once the slot has closed empty. */
export function readDefined(run: Run, slot: Slot, span: Span): Result {
  if (slot.hasKnownMember) return true;
  if (slot.isClosed) return slot.members.length > 0 ? new Unknown() : false;
  if (slot.defined === undefined) {
    slot.defined = new SlotCell(slot);
    run.scheduler.want(slot, span);
  }
  return slot.defined;
}
