import { isList, isUnknown, type Span, type Value } from "@cfg/core-types";
import type { Node, NodeOf } from "../binding/code.js";
import type { End, Field } from "../binding/schema.js";
import { Cell, type Result } from "./cell.js";
import { evaluate, itemsOf, type Owner, skipped } from "./expressions.js";
import { assignField, fieldOf, instanceFor, readField, relateAll } from "./fields.js";
import type { Frame } from "./frame.js";
import type { Instance, Slot } from "./instance.js";
import { conditionOf } from "./operators.js";
import type { Run } from "./run.js";
import type { Claims } from "./scheduling/claims.js";
import type { SuspendedCode } from "./scheduling/suspension.js";
import type { WrittenItems } from "./written-order.js";

/** Takes the items of an expression one by one, as they come: a loop's body, a comprehension, or a multi slot. */
export interface Sink {
  readonly owner: Owner | undefined;
  takeItem(item: Value): void;
  /** Takes the value of the entire expression, where that is not made of parts that come separately. */
  takeAll(value: Value): void;
  /** The sink for items that come later, but belong before those that this one takes from now on. */
  reserve(): Sink;
  /** Claims what further items could add to relations. They are those of `source`, read in `frame`. */
  claim(claims: Claims, source: Node, frame: Frame): void;
}

/**
 * Passes an expression's items to a sink without waiting for all of them.
 * @param isPart Whether it is an element of a list, and so may be a single item.
 */
export function stream(node: Node, frame: Frame, sink: Sink, isPart = false): void {
  switch (node.kind) {
    case "list":
      for (let at = 0; at < node.items.length; at++) stream(node.items[at]!, frame, sink, true);
      return;
    case "comprehension":
      stream(node.source, frame, new ComprehensionSink(node, frame, isPart ? sink.reserve() : sink));
      return;
    case "choice":
      streamChoice(node, frame, sink, isPart);
      return;
    case "field":
      streamPath(node, frame, sink, isPart);
      return;
    default: {
      const field = node.kind === "member" ? frame.self!.entity.fields.get(node.name) : undefined;
      if (field === undefined) deliver(evaluate(node, frame, sink.owner), node, frame, sink, isPart);
      else streamField(frame.self!, field, node, frame, sink, isPart);
    }
  }
}

function streamChoice(node: NodeOf<"choice">, frame: Frame, whole: Sink, isPart: boolean): void {
  whenThere(evaluate(node.condition, frame), node, frame, whole, (value, sink) => {
    const condition = conditionOf(value, node.condition.span);
    if (isUnknown(condition))
      deliver(skipped(frame, condition, node.condition, node.then, node.otherwise), node, frame, sink, isPart);
    else stream(condition ? node.then : node.otherwise, frame, sink, isPart);
  });
}

function streamPath(node: NodeOf<"field">, frame: Frame, whole: Sink, isPart: boolean): void {
  whenThere(evaluate(node.of, frame), node, frame, whole, (value, sink) => {
    const instance = instanceFor(value, node.name, node.span);
    streamField(instance, fieldOf(instance, node.name, node.span), node, frame, sink, isPart);
  });
}

/** Goes on with `next` when a value is there. Until then the scheduler knows that `node` may yet feed the sink. */
function whenThere(
  result: Result,
  node: Node,
  frame: Frame,
  sink: Sink,
  next: (value: Value, sink: Sink) => void,
): void {
  if (!(result instanceof Cell)) {
    next(result, sink);
    return;
  }
  const reserved = sink.reserve();
  frame.run.scheduler.wait(result, {
    resume(value): void {
      next(value, reserved);
    },
    describe(claims): void {
      claims.ofCode(node, frame);
      sink.claim(claims, node, frame);
    },
  });
}

function deliver(result: Result, node: Node, frame: Frame, sink: Sink, isPart: boolean): void {
  if (result instanceof Cell)
    frame.run.scheduler.wait(result, new Delivery(node, frame, isPart ? sink.reserve() : sink, isPart));
  else if (!isPart) sink.takeAll(result);
  else if (isList(result)) takeEach(sink, result);
  else sink.takeItem(result);
}

export function takeEach(sink: Sink, items: readonly Value[]): void {
  for (let at = 0; at < items.length; at++) sink.takeItem(items[at] as Value);
}

/** Passes a sink what an expression has yet to give. */
class Delivery implements SuspendedCode {
  constructor(
    private readonly node: Node,
    private readonly frame: Frame,
    private readonly sink: Sink,
    private readonly isPart: boolean,
  ) {}

  resume(value: Value): void {
    deliver(value, this.node, this.frame, this.sink, this.isPart);
  }

  describe(claims: Claims): void {
    this.sink.claim(claims, this.node, this.frame);
  }
}

function streamField(instance: Instance, field: Field, node: Node, frame: Frame, sink: Sink, isPart: boolean): void {
  if (field.kind === "multi") follow(instance.slot(field), node, frame, isPart ? sink.reserve() : sink);
  else deliver(readField(frame.run, instance, field, node.span), node, frame, sink, isPart);
}

/** Passes on a slot's members, those it has and those it gets. */
function follow(slot: Slot, node: Node, frame: Frame, sink: Sink): void {
  const { agenda, scheduler } = frame.run;
  const delivery = new Delivery(node, frame, sink, true);
  /** Closing may put the members in another order, so these are kept as they came. */
  let arrived: readonly Value[] | undefined;
  let passed = 0;
  let isDue = false;
  function passOn(): void {
    isDue = false;
    // The sink may add to this very slot. Those members get a turn of their own.
    const members = arrived ?? slot.members;
    for (const { length } = members; passed < length; passed++) delivery.resume(members[passed] as Value);
  }
  if (!slot.isClosed) {
    const suspension = scheduler.suspend(slot, delivery);
    slot.listen({
      grown(): void {
        if (!isDue) agenda.later(passOn);
        isDue = true;
      },
      closed(): void {
        arrived = slot.members;
        scheduler.release(suspension);
      },
    });
  }
  passOn();
}

/** Adds items to a multi slot. */
export class SlotSink implements Sink, Owner {
  readonly owner: Owner = this;

  constructor(
    protected readonly run: Run,
    readonly instance: Instance,
    readonly field: Field<End>,
    protected readonly span: Span,
  ) {}

  takeItem(item: Value): void {
    relateAll(this.run, this.instance, this.field, item, this.span);
  }

  takeAll(value: Value): void {
    assignField(this.run, this.instance, this.field, value, this.span);
  }

  reserve(): Sink {
    return this;
  }

  claim(claims: Claims, source: Node, frame: Frame): void {
    claims.ofAssignment(this, source, frame);
  }
}

/** Adds the items of a written list to a multi slot, and notes their order in case they arrive in another. */
export class ListSink extends SlotSink {
  /** The part of the list that this sink takes. */
  private readonly items: WrittenItems = [];
  /** The sink in whose items it has reserved a place. */
  private outer: ListSink | undefined = undefined;

  override takeItem(item: Value): void {
    this.items.push(item);
    // This comes first, since the item may be the one that fills and closes the slot.
    if (!this.isAtEnd()) this.noteDisorder();
    super.takeItem(item);
    // It may have joined earlier, from its own end.
    if (this.instance.slot(this.field).members.at(-1) !== item) this.noteDisorder();
  }

  override takeAll(value: Value): void {
    if (value === null) super.takeAll(value);
    else this.takeItem(value);
  }

  override reserve(): Sink {
    const reserved = new ListSink(this.run, this.instance, this.field, this.span);
    this.items.push(reserved.items);
    reserved.outer = this;
    return reserved;
  }

  /** Whether nothing that is written after this part has been started. */
  private isAtEnd(): boolean {
    const { outer } = this;
    return outer === undefined || (outer.items.at(-1) === this.items && outer.isAtEnd());
  }

  private wholeList(): WrittenItems {
    return this.outer?.wholeList() ?? this.items;
  }

  private noteDisorder(): void {
    const slot = this.instance.slot(this.field);
    if (slot.isClosed) return;
    if (slot.writtenLists === undefined) this.run.unorderedSlots.push(slot);
    (slot.writtenLists ??= new Set()).add(this.wholeList());
  }
}

class ComprehensionSink implements Sink {
  readonly owner = undefined;

  constructor(
    private readonly node: NodeOf<"comprehension">,
    private readonly frame: Frame,
    private readonly next: Sink,
  ) {}

  takeItem(item: Value): void {
    const { scope, guard, value, span } = this.node;
    const inner = this.frame.enterWith(scope, item, span);
    if (guard === undefined) this.pass(item, inner, true, this.next);
    else whenThere(evaluate(guard, inner), value, inner, this.next, this.pass.bind(this, item, inner));
  }

  private pass(item: Value, inner: Frame, verdict: Value, next: Sink): void {
    const { source, guard, value } = this.node;
    const passes = conditionOf(verdict, (guard ?? value).span);
    if (passes === false) return;
    if (isUnknown(item)) next.takeItem(skipped(inner, item, source, value));
    else if (isUnknown(passes)) next.takeItem(skipped(inner, passes, guard!, value));
    else stream(value, inner, next, true);
  }

  takeAll(value: Value): void {
    takeEach(this, itemsOf(value, this.node.source.span));
  }

  reserve(): Sink {
    const next = this.next.reserve();
    return next === this.next ? this : new ComprehensionSink(this.node, this.frame, next);
  }

  claim(claims: Claims): void {
    const { guard, value } = this.node;
    if (guard !== undefined) claims.ofCode(guard, this.frame);
    claims.ofCode(value, this.frame);
    this.next.claim(claims, value, this.frame);
  }
}
