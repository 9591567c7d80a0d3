import type { LogicalNode, ScanNode, SetNode } from "../plan.ts";
import { refuse } from "../refusal.ts";
import type { Span } from "../types.ts";
import { firstCopies, translateAggregate } from "./aggregates.ts";
import { spelledOut } from "./growing-sets.ts";
import { translateJoin } from "./joins.ts";
import { translatePattern } from "./patterns.ts";
import { translateTop } from "./ranks.ts";
import { translateReport } from "./reports.ts";
import { translateFilter, translateProject } from "./row-by-row.ts";
import { rowNamesOf, TS, type Rows } from "./rows.ts";
import { withoutSignedZeros } from "./signed-zeros.ts";
import { whole } from "./term.ts";
import { aliased, columnNames, select, type Views } from "./views.ts";
import { byInstant, translateWindow } from "./windows.ts";

export interface Translation {
  readonly views: Views;
  readonly lastTs: number | null;
  scan(node: ScanNode): Rows;
}

/** Throws a CqlError at the first part of the plan that Flink can't compute with the same meaning. */
export function translate(node: LogicalNode, job: Translation): Rows {
  const { views } = job;
  const inner = (input: LogicalNode, isLeft = true): Rows =>
    withoutSignedZeros(node, input, translate(input, job), isLeft);
  switch (node.kind) {
    case "scan":
      return job.scan(node);
    case "filter":
      return translateFilter(node, inner(node.input), views);
    case "project":
      return translateProject(node, inner(node.input), views);
    case "window":
      return translateWindow(node, inner(node.input), views);
    case "join":
      return translateJoin(node, inner(node.left), inner(node.right, false), views);
    case "aggregate": {
      const input = inner(node.input);
      const isDistinct = node.aggregations.length === 0 && node.groupBy.length > 0;
      if (isDistinct && input.timing.kind === "growing" && input.hasRowtime) return firstCopies(node, input, views);
      return translateAggregate(node, inGroups(input, views, node.at), views);
    }
    case "top":
      return translateTop(node, inGroups(inner(node.input), views, node.at), views);
    case "set": {
      const [left, right] = [inner(node.left), inner(node.right)];
      const isGrowing = [left, right].every(({ timing, hasRowtime }) => timing.kind === "growing" && hasRowtime);
      if (isGrowing && !node.all && node.operator !== "except") return translate(spelledOut(node), job);
      return translateSet(node, left, right, views);
    }
    case "report":
      return translateReport(node, inner(node.input), job.lastTs);
    case "pattern":
      return translatePattern(node, inner(node.input), views);
    case "mark":
      return refuse("A subquery with In, Exists, Any or All isn't translated to Flink", node.at, "Write it as a join.");
  }
}

/** Flink groups or ranks either a window at a time, or all rows so far. */
function inGroups(rows: Rows, views: Views, at: Span): Rows {
  const { timing } = rows;
  if (timing.kind === "windowed" && timing.isSpent)
    refuse("Flink can't group a window once it is joined with a table", at, "Group it in a subquery, and join that.");
  if (timing.kind === "windowed") return rows;
  if (timing.kind === "range" && timing.rangeMs === 0) return byInstant(rows, views, at);
  if (timing.kind === "open sessions")
    refuse("Flink reports a session only once it has ended", at, "Group the session's Dstream under [Now].");
  if (timing.kind === "range" || timing.kind === "passing")
    refuse("Flink doesn't update a result when an element leaves a Range window", at, "Give the window a Slide.");
  return { ...rows, timing: { kind: "changing" }, ts: null, hasRowtime: false };
}

function translateSet({ operator, all, columns, at }: SetNode, left: Rows, right: Rows, views: Views): Rows {
  const kinds = new Set([left.timing.kind, right.timing.kind]);
  const isWithin = (...allowed: string[]): boolean => [...kinds].every((kind) => allowed.includes(kind));
  const keepsTimes = operator === "union" && all && (isWithin("stream") || isWithin("growing"));
  if (!keepsTimes && !isWithin("fixed", "growing", "changing"))
    refuse("On Flink, Union, Except and Intersect work only on rows that are under no window or pattern", at);
  if (!keepsTimes && operator !== "union" && all) refuse("On Flink, only Union can keep duplicates", at);
  const names = columnNames(columns);
  const hasRowtime = keepsTimes && left.hasRowtime && right.hasRowtime;
  const branch = (rows: Rows): string => {
    const own = names.map((name, index) => aliased(rowNamesOf(rows).column(index, at).sql, name));
    return select(
      [...own, ...(keepsTimes ? [aliased(rows.ts ?? TS, TS)] : []), ...(hasRowtime ? ["_rowtime"] : [])],
      rows,
    );
  };
  const clock = Symbol();
  const holdsTime = (index: number): boolean =>
    [left, right].every((rows) => rows.clocks.length === 1 && rows.columns[index].timeOf === rows.clocks[0]);
  return {
    from: views.define(`${branch(left)}\n${operator.toUpperCase()}${all ? " ALL" : ""}\n${branch(right)}`),
    where: [],
    columns: columns.map(({ name }, index) => ({
      name,
      term: whole(names[index]),
      timeOf: holdsTime(index) ? clock : undefined,
    })),
    timing: !keepsTimes
      ? { kind: "changing" }
      : kinds.has("stream")
        ? { kind: "stream", isOrdered: false }
        : left.timing,
    ts: keepsTimes ? TS : null,
    hasRowtime,
    clocks: [clock],
  };
}
