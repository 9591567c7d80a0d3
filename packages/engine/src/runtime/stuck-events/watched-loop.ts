import { sliceStamped, type StampedRows } from "../../columns/batch.ts";
import { concatRows } from "../../columns/rows.ts";
import type { Applied, EventLoop } from "../operators/event-loop.ts";
import { reportError, type FailedEvent, type RunContext } from "../run-context.ts";
import { EventWatch, SET_ASIDE } from "./event-watch.ts";

export type WatchedLoop = (rows: StampedRows) => Applied;

/** Runs a function's loop under a watch, and reports the events that fail. `name` is stored. */
export function watchedLoop(
  context: RunContext,
  name: string,
  owner: Omit<FailedEvent, "rows" | "row">,
  loop: EventLoop,
): WatchedLoop {
  const watch = new EventWatch(context, name);
  let done = 0;
  context.durability.keep(`events:${name}`, { save: () => done, restore: (count) => void (done = count) });
  const apply = (rows: StampedRows): Applied => {
    const from = done;
    done += rows.length;
    if (rows.length > 0 && watch.isSuspect(from) && watch.setsAside(from, { ...owner, rows, row: 0 })) {
      reportError(context, { ...owner, rows, row: 0 }, SET_ASIDE);
      return apply(sliceStamped(rows, 0, 0));
    }
    return watch.during(from, rows.length, () =>
      loop(rows, (row, failure) => reportError(context, { ...owner, rows, row }, failure)),
    );
  };
  return (rows) => {
    if (rows.length <= watch.limitAt(done)) return apply(rows);
    const parts: Applied[] = [];
    for (let from = 0, to; from < rows.length; from = to) {
      to = Math.min(rows.length, from + watch.limitAt(done));
      const part = apply(sliceStamped(rows, from, to));
      parts.push({ ...part, causes: part.causes.map((row) => from + row) });
    }
    return { ...concatRows(parts), causes: parts.flatMap(({ causes }) => causes) };
  };
}
