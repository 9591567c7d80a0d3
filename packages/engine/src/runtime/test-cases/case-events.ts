import type { TestCase } from "@millrace/shared";
import type { StampedRows } from "../../columns/batch.ts";
import { rowsOf } from "../../columns/rows.ts";
import type { Member } from "../../plan/plan.ts";
import { DedupeWindow, type FirstEvent } from "../../transactions/dedupe.ts";
import { compileEventLoop, type EventLoop } from "../operators/event-loop.ts";
import { fromPlainRecord } from "./plain-values.ts";

type CaseEvent = TestCase["events"][number];

/** Turns a test case's events into the input of one transact operator. */
export class CaseEvents {
  private readonly dedupe: { window: DedupeWindow; keysOf: EventLoop } | null = null;

  constructor(private readonly member: Member) {
    const { name, eventFields: inputFields, numbered, node } = member;
    if (!node?.dedupe) return;
    const { key: apply, withinMs } = node.dedupe;
    const keysOf = compileEventLoop({ kind: "key", name, apply, inputFields, numbered, outputFields: [] });
    this.dedupe = { window: new DedupeWindow(withinMs), keysOf };
  }

  /** Whether the event repeats one that `admit` has seen. */
  repeats(event: CaseEvent): boolean {
    const keys = this.dedupe?.keysOf(this.stamp(event, 0), () => {});
    return keys?.length === 1 && this.dedupe?.window.find(keys.columns[0][0], event.ts) !== undefined;
  }

  /** The event as one row of input, or else the reason why its dedupe key failed. */
  admit(event: CaseEvent, position: number): StampedRows | string {
    const rows = this.stamp(event, position);
    if (!this.dedupe) return rows;
    let reason = null as string | null;
    const { window, keysOf } = this.dedupe;
    const key = keysOf(rows, (_, failure) => (reason = failure.reason)).columns[0][0];
    if (reason !== null) return reason;
    const first = window.find(key, event.ts);
    const entries: FirstEvent[] = [first ?? window.add(key, event.ts)];
    return { ...rows, columns: [...rows.columns, Float64Array.of(first ? 1 : 0), entries] };
  }

  private stamp({ ts, row, order, sibling = 0 }: CaseEvent, position: number): StampedRows {
    const { eventFields, numbered } = this.member;
    const { columns } = rowsOf(eventFields, [fromPlainRecord(eventFields, row, `Event ${position}`)]);
    return {
      length: 1,
      columns: numbered ? [...columns, Float64Array.of(sibling)] : columns,
      time: Float64Array.of(ts),
      order: Float64Array.of(order ?? position - 1),
      arrivedMs: new Float64Array(1),
    };
  }
}
