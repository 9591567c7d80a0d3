import type { Window, WindowNode } from "../plan.ts";
import { refuse } from "../refusal.ts";
import type { Span } from "../types.ts";
import { numbered } from "./ranks.ts";
import { rowNamesOf, ROWTIME, type Rows, type Windowed } from "./rows.ts";
import { DAY_MS, interval } from "./sql-text.ts";
import type { Views } from "./views.ts";

const MAX_LENGTH_MS = 999 * DAY_MS;

export function translateWindow({ window, at }: WindowNode, input: Rows, views: Views): Rows {
  const isNow = window.kind === "range" && window.rangeMs === 0;
  if (input.timing.kind === "ended sessions" && isNow) {
    // Flink's session ends a gap after its last element, which leaves one tick later.
    return { ...input, timing: { kind: "windowed", rangeMs: 0, slide: null, offsetMs: 1, isSession: true } };
  }
  if (input.timing.kind === "ended sessions")
    refuse("On Flink, what leaves a session can only be read under [Now]", at);
  if (window.kind === "unbounded")
    return { ...input, timing: { kind: input.timing.kind === "matches" ? "changing" : "growing" } };
  if (input.timing.kind === "matches")
    refuse("Flink dates a pattern's matches differently, so they can't be windowed", at);
  switch (window.kind) {
    case "range":
      return { ...input, timing: { kind: "range", rangeMs: window.rangeMs } };
    case "slide":
      return slidingWindow(window, input, views, at);
    case "rows":
      return latestRows(window, input, views, at);
    case "session":
      return sessions(window, input, views, at);
  }
}

export function checkedInterval(lengthMs: number, at: Span): string {
  return lengthMs > MAX_LENGTH_MS ? refuse("On Flink, a length may be at most 999 days", at) : interval(lengthMs);
}

function withRowtime(rows: Rows, views: Views, at: Span): Rows {
  if (rows.hasRowtime) return views.settle(rows);
  const suggestion = "Write the inner query's result to a sink, and read it in a job of its own.";
  return refuse("Flink can't order the result of a join, union or window by its time", at, suggestion);
}

export function inOrderOfArrival(rows: Rows, views: Views, at: Span): Rows {
  if (rows.timing.kind === "stream" && rows.timing.isOrdered) return withRowtime(rows, views, at);
  return refuse("Flink keeps the order within an instant only for one stream, filtered or projected", at);
}

/** Each instant of a [Now] window as a window of Flink's. */
export function byInstant(rows: Rows, views: Views, at: Span): Rows {
  const timing: Windowed = { kind: "windowed", rangeMs: 1, slide: null, offsetMs: -1 };
  return windowTable("TUMBLE", withRowtime(rows, views, at), "", [interval(1)], timing);
}

function slidingWindow(
  { rangeMs, slide }: Extract<Window, { kind: "slide" }>,
  input: Rows,
  views: Views,
  at: Span,
): Rows {
  if (slide.timeZone !== null) refuse("On Flink, a window's days are those of UTC", at, "Leave the time zone out.");
  if (rangeMs === 0 || rangeMs % slide.lengthMs !== 0)
    refuse("Flink needs the range to be a multiple of the slide", at);
  const lengths = [...new Set([slide.lengthMs, rangeMs])].map((lengthMs) => checkedInterval(lengthMs, at));
  const timing: Windowed = { kind: "windowed", rangeMs, slide, offsetMs: 0 };
  return windowTable(lengths.length === 1 ? "TUMBLE" : "HOP", withRowtime(input, views, at), "", lengths, timing);
}

function sessions(
  { partitionBy, gapMs }: Extract<Window, { kind: "session" }>,
  input: Rows,
  views: Views,
  at: Span,
): Rows {
  if (gapMs === 0) refuse("Flink needs a session's gap to be above 0", at);
  const rows = withRowtime(input, views, at);
  const keys = partitionBy.map((index) => rowNamesOf(rows).column(index, at).sql);
  const partition = keys.length > 0 ? ` PARTITION BY (${keys.join(", ")})` : "";
  return {
    ...windowTable("SESSION", rows, partition, [checkedInterval(gapMs, at)], { kind: "open sessions" }),
    columns: rows.columns.map((column, index) => ({
      ...column,
      sessionKey: partitionBy.includes(index) ? partitionBy.indexOf(index) : undefined,
    })),
    sessionKeys: new Set(partitionBy).size,
  };
}

function windowTable(name: string, rows: Rows, partition: string, lengths: string[], timing: Rows["timing"]): Rows {
  const from = `TABLE(${name}(TABLE ${rows.from}${partition}, DESCRIPTOR(${ROWTIME}), ${lengths.join(", ")}))`;
  return { ...rows, from, timing, ts: null, hasRowtime: false };
}

function latestRows(window: Extract<Window, { kind: "rows" }>, input: Rows, views: Views, at: Span): Rows {
  if (window.rows !== 1 || window.slide !== 1 || window.rangeMs !== null) {
    const suggestion = "Rank the rows by their time with Row_Number, and keep the first ones.";
    refuse("Of the Rows windows, Flink has only [Rows 1], the latest row of each key", at, suggestion);
  }
  const rows = inOrderOfArrival(input, views, at);
  const keys = window.partitionBy.map((index) => rowNamesOf(rows).column(index, at).sql);
  const ranked = numbered({ ...rows, ts: null, hasRowtime: false }, keys, [`${ROWTIME} DESC`], views);
  return { ...ranked, where: ["_rank = 1"], timing: { kind: "changing" } };
}
