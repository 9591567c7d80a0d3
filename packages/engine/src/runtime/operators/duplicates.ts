import { pickStamped, type StampedRows } from "../../columns/batch.ts";
import type { Column } from "../../columns/rows.ts";
import type { Dedupe, Member } from "../../plan/plan.ts";
import { DedupeWindow, pageOf, type DedupePage, type FirstEvent } from "../../transactions/dedupe.ts";
import type { Marking } from "../marked-queue.ts";
import type { RunContext } from "../run-context.ts";
import { watchedLoop, type WatchedLoop } from "../stuck-events/watched-loop.ts";
import { compileEventLoop } from "./event-loop.ts";

export interface SavedDuplicates {
  readonly seen: readonly DedupePage[];
  /** For each row that waits: 1 if it is a duplicate, and the first event with its key. */
  readonly isDuplicate: Column;
  readonly firstEvents: DedupePage;
}

/** Finds the duplicates among a transact operator's events as they enter its queue. */
export class Duplicates implements Marking<SavedDuplicates> {
  readonly width = 2;
  private readonly window: DedupeWindow;
  private readonly keysOf: WatchedLoop;

  constructor(context: RunContext, member: Member, { key, withinMs }: Dedupe) {
    const { name, eventFields: inputFields, numbered, location } = member;
    const loop = compileEventLoop({ kind: "key", name, apply: key, inputFields, numbered, outputFields: [] });
    this.keysOf = watchedLoop(
      context,
      `dedupe:${name}`,
      { operator: name, fields: inputFields, declaredAt: location },
      loop,
    );
    this.window = new DedupeWindow(withinMs);
    context.memory.count("tables", () => this.window.sizeBytes);
  }

  mark(all: StampedRows): StampedRows {
    const { window } = this;
    const keys = this.keysOf(all);
    const rows = keys.length === all.length ? all : pickStamped(all, keys.causes);
    const isDuplicate = new Float64Array(rows.length);
    const firstEvents = Array.from(keys.columns[0], (eventKey, row) => {
      const first = window.find(eventKey, rows.time[row]);
      if (first) isDuplicate[row] = 1;
      return first ?? window.add(eventKey, rows.time[row]);
    });
    return { ...rows, columns: [...rows.columns, isDuplicate, firstEvents] };
  }

  async save([isDuplicate, firstEvents]: readonly Column[]): Promise<SavedDuplicates> {
    return { isDuplicate, firstEvents: pageOf(firstEvents as FirstEvent[]), seen: await this.window.save() };
  }

  restore({ seen, isDuplicate, firstEvents }: SavedDuplicates): Column[] {
    this.window.restore(seen);
    return [isDuplicate, this.window.relink(firstEvents)];
  }
}
