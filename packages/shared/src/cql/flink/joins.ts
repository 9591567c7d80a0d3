import type { JoinNode } from "../plan.ts";
import { refuse } from "../refusal.ts";
import type { Span } from "../types.ts";
import { conditionsOf } from "./expressions.ts";
import { rejectsEmptyRow } from "./row-by-row.ts";
import { refuseEmptyRow, rowNamesOf, ROWTIME, TS, WINDOW_BOUNDS, type Column, type Rows, type Timing } from "./rows.ts";
import { list, plus } from "./sql-text.ts";
import { whole } from "./term.ts";
import type { Views } from "./views.ts";
import { checkedInterval } from "./windows.ts";

/** One of a join's inputs, under its alias. */
interface Side extends Rows {
  readonly alias: "l" | "r";
}

/** When a join holds a pair of rows, and what Flink needs to find those pairs. */
interface Pairing extends Pick<Rows, "timing" | "ts" | "clocks"> {
  readonly conditions?: readonly string[];
  /** The side whose time attribute or window bounds go on. */
  readonly timedBy?: Side;
}

const LASTING: readonly Timing["kind"][] = ["fixed", "growing", "changing"];

export function translateJoin(node: JoinNode, leftInput: Rows, rightInput: Rows, views: Views): Rows {
  const { type, keys, condition, at } = node;
  if ([leftInput, rightInput].some(({ sessionKeys }) => sessionKeys !== undefined))
    refuse("On Flink, the elements of sessions can only be aggregated", at);
  const [left, right] = [sideOf(views.settle(leftInput), "l"), sideOf(views.settle(rightInput), "r")];
  const { conditions = [], timedBy, ...pairing } = pairingOf(node, left, right);
  const columns = [...left.columns, ...right.columns].map((column, index) => ({
    ...column,
    name: node.columns[index].name,
  }));
  const row = rowNamesOf({ ...pairing, columns });

  for (const side of [left, right]) {
    const own = (column: Column): Column =>
      side.columns.includes(column) ? column : { ...column, whenEmpty: undefined };
    const hasNullKey = keys.some(
      (key) => !key.nullsMatch && side.columns[side === left ? key.left : key.right].whenEmpty === null,
    );
    if (!hasNullKey && !(condition && rejectsEmptyRow(condition, [...left.columns, ...right.columns].map(own))))
      refuseEmptyRow(side);
  }
  const equalities = keys.map(({ left: a, right: b, nullsMatch }) =>
    [a, left.columns.length + b]
      .map((index) => row.column(index, at).sql)
      .join(nullsMatch ? " IS NOT DISTINCT FROM " : " = "),
  );
  const on = [...equalities, ...conditions, ...(condition ? conditionsOf(condition, row) : [])];
  const keyword = type === "inner" ? "JOIN" : `${type.toUpperCase()} JOIN`;
  const joined: Rows = {
    ...pairing,
    from: `${left.from} AS l ${keyword} ${right.from} AS r ON${list(on.length > 0 ? on : ["TRUE"], " AND")}`,
    where: [],
    columns: columns.map((column) => ({ ...column, whenEmpty: undefined })),
    hasRowtime: timedBy?.hasRowtime ?? false,
  };
  const carried = pairing.timing.kind === "windowed" ? WINDOW_BOUNDS : joined.hasRowtime ? [ROWTIME] : [];
  return views.store(joined, { extras: carried.map((name) => `${timedBy?.alias}.${name}`) });
}

function sideOf(rows: Rows, alias: Side["alias"]): Side {
  const columns = rows.columns.map((column) => ({
    ...column,
    term: column.term && whole(`${alias}.${column.term.sql}`),
  }));
  return { ...rows, alias, columns, ts: rows.ts && `${alias}.${TS}` };
}

function pairingOf({ type, at }: JoinNode, left: Side, right: Side): Pairing {
  const kinds = [left.timing.kind, right.timing.kind];
  const isLasting = kinds.every((kind) => LASTING.includes(kind));
  if (isLasting && (type !== "inner" || kinds.includes("changing")))
    return { timing: { kind: "changing" }, ts: null, clocks: [] };
  if (type !== "inner")
    refuse("Flink takes back the unmatched rows of an outer join, so it can be neither windowed nor a stream", at);
  const pairing = pairingInOrder(left, right, at) ?? pairingInOrder(right, left, at);
  const suggestion = "Join equal Slide windows, two Range windows, or [Now] with a stream that has no window.";
  return pairing ?? refuse("Flink has no join that pairs the rows of these two windows", at, suggestion);
}

function pairingInOrder(a: Side, b: Side, at: Span): Pairing | null {
  const [timing, other] = [a.timing, b.timing];
  if (other.kind === "fixed") {
    return timing.kind === "windowed" ? { ...own(a), timing: { ...timing, isSpent: true }, timedBy: a } : own(a);
  }
  if (timing.kind === "growing" && other.kind === "growing") return { ...latest(a, b), timing };
  if (timing.kind === "windowed" && other.kind === "windowed") {
    const isSame = timing.rangeMs === other.rangeMs && timing.slide?.lengthMs === other.slide?.lengthMs;
    if (!isSame || [timing, other].some(({ isSpent, isSession }) => isSpent || isSession)) return null;
    return { ...own(a), timedBy: a, conditions: WINDOW_BOUNDS.map((bound) => `l.${bound} = r.${bound}`) };
  }
  if (timing.kind !== "range") return null;
  if (timing.rangeMs === 0 && other.kind === "growing") return { ...own(a), conditions: [`${b.ts} <= ${a.ts}`] };
  if (other.kind !== "range" || (other.rangeMs === 0 && timing.rangeMs > 0)) return null;
  const isInterval = a.hasRowtime && b.hasRowtime;
  const conditions = [overlap(a, b, timing.rangeMs, other.rangeMs, isInterval, at)];
  if (timing.rangeMs === 0) return { ...own(a), conditions, timedBy: isInterval ? a : undefined };
  return { ...latest(a, b), timing: { kind: "passing" }, conditions };
}

function own({ timing, ts, clocks }: Side): Pairing {
  return { timing, ts, clocks };
}

function latest(a: Side, b: Side): Omit<Pairing, "timing"> {
  return { ts: `GREATEST(${a.ts}, ${b.ts})`, clocks: [...a.clocks, ...b.clocks] };
}

/** With time attributes on both sides this is an interval join, which forgets rows once they are too old. */
function overlap(a: Side, b: Side, aRangeMs: number, bRangeMs: number, isInterval: boolean, at: Span): string {
  const time = ({ alias }: Side): string => `${alias}.${isInterval ? ROWTIME : TS}`;
  const shifted = (lengthMs: number): string =>
    isInterval && lengthMs !== 0
      ? `${time(a)} ${lengthMs < 0 ? "-" : "+"} ${checkedInterval(Math.abs(lengthMs), at)}`
      : plus(time(a), lengthMs);
  return `${time(b)} BETWEEN ${shifted(-bRangeMs)} AND ${shifted(aRangeMs)}`;
}
