import type { ReportNode } from "../plan.ts";
import { refuse } from "../refusal.ts";
import { refuseEmptyRow, type Rows } from "./rows.ts";
import { millisecondsOf, plus } from "./sql-text.ts";

const AS_RELATION = "If the query says Istream, leave that out and read its final contents.";

/** `lastTs` is where the input ends, if that is known. */
export function translateReport(node: ReportNode, rows: Rows, lastTs: number | null): Rows {
  const { mode, trigger, at } = node;
  const { timing } = rows;
  refuseEmptyRow(rows);
  if (mode === "changes") {
    if (["fixed", "growing", "changing"].includes(timing.kind)) return rows;
    return refuse(
      "Flink can't tell what a window holds at each instant",
      at,
      "Report it with Rstream, under a Slide or [Now].",
    );
  }
  if (mode === "dstream") {
    if (timing.kind !== "open sessions") refuse("On Flink, only what leaves a Session window is a Dstream", at);
    refuseCancelling(node, rows);
    return { ...rows, timing: { kind: "ended sessions" } };
  }
  if (mode === "istream") {
    if (timing.kind === "range" || timing.kind === "passing") refuseCancelling(node, rows);
    else if (timing.kind === "windowed")
      refuse("Flink doesn't compare a window with the one before", at, "Use Rstream.");
    else if (timing.kind !== "growing") refuse("Flink can't tell at which instant these rows enter", at, AS_RELATION);
    return asStream(rows);
  }
  const periods = trigger?.kind === "periods" ? trigger.periods : [];
  if (timing.kind === "range" && timing.rangeMs === 0 && periods.length === 0) return asStream(rows);
  const slide = timing.kind === "windowed" ? timing.slide : undefined;
  const isOnTime = periods.every(({ lengthMs, timeZone }) => lengthMs === slide?.lengthMs && timeZone === null);
  if (timing.kind !== "windowed" || !isOnTime || rows.sessionKeys !== undefined)
    refuse("On Flink, Rstream reports a [Now] window, each step of a Slide window, or aggregated sessions", at);
  const ts = plus(millisecondsOf("window_end"), timing.offsetMs);
  // When its input ends, Flink closes the open sessions, and Millrace's clock stops.
  const where = timing.isSession && lastTs !== null ? [...rows.where, `${ts} <= ${lastTs}`] : rows.where;
  return asStream({ ...rows, ts, where });
}

function asStream(rows: Rows): Rows {
  const clock = Symbol();
  const keepsTime = ({ timeOf }: Rows["columns"][number]): boolean =>
    rows.timing.kind !== "windowed" && rows.clocks.length === 1 && timeOf === rows.clocks[0];
  const columns = rows.columns.map((column) => ({ ...column, timeOf: keepsTime(column) ? clock : undefined }));
  return { ...rows, columns, clocks: [clock], timing: { kind: "stream", isOrdered: false } };
}

/** A row that enters hides an equal one that leaves at that instant. Rows that hold their times are never equal. */
function refuseCancelling({ mode, at }: ReportNode, { clocks, columns }: Rows): void {
  if (clocks.every((clock) => columns.some(({ timeOf }) => timeOf === clock))) return;
  const message = `${mode === "istream" ? "Istream" : "Dstream"} hides a row if an equal one enters as it leaves, and Flink can't`;
  refuse(message, at, "Select the time of each stream too, so that no such rows are equal.");
}
