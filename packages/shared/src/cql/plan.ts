import type { AggregateFunction, Expression } from "./expression.ts";
import type { RowPattern } from "./row-pattern.ts";
import type { PlanColumn, Span } from "./types.ts";

/*
 * The logical plan: plain data that says what a query means, and nothing of how it is run. Keys, groups and arguments
 * are indexes into the input's columns; whatever must be computed for them is a `project` below.
 * Two subplans are equal if they agree in all but spans and column names.
 */

/** Boundaries at the multiples of a length, or with a time zone at those of its local days. */
export interface Period {
  readonly lengthMs: number;
  readonly timeZone: string | null;
}

export type Window =
  | { readonly kind: "unbounded" }
  /** An element leaves at ts + rangeMs + 1. */
  | { readonly kind: "range"; readonly rangeMs: number }
  /** Holds b − rangeMs ≤ ts < b, where b is the latest boundary. With a time zone, the range is in local days too. */
  | { readonly kind: "slide"; readonly rangeMs: number; readonly slide: Period }
  /** For each partition the last `rows` as of its latest multiple of `slide` elements, none older than `rangeMs`. */
  | {
      readonly kind: "rows";
      readonly partitionBy: readonly number[];
      readonly rows: number;
      readonly slide: number;
      readonly rangeMs: number | null;
    }
  /** Each partition's open session. All its elements leave together, at its last one's ts + gapMs + 1. */
  | { readonly kind: "session"; readonly partitionBy: readonly number[]; readonly gapMs: number };

interface NodeBase {
  readonly columns: readonly PlanColumn[];
  readonly yields: "stream" | "relation";
  readonly at: Span;
}

/** A declared stream, or a declared table as a relation (key columns first for a TypeScript job's), with all its columns. */
export interface ScanNode extends NodeBase {
  readonly kind: "scan";
  readonly name: string;
  /** A table that has all its rows from the first instant, and never changes. */
  readonly isFixed?: boolean;
  /** A table that is declared with `TIMESTAMP BY`. Unlike a transactional table's, its changes are no arrivals. */
  readonly isTimed?: boolean;
  /** The input field that holds a stream's time. It need not be a column. */
  readonly timeField?: string;
  /** In a running plan whose source has been edited: which column of the source each is now, or null if it is gone. */
  readonly sourceColumns?: readonly (number | null)[];
}

/** Over a stream or a relation. A row on which an expression fails is left out, and reported when it arrives. */
export interface FilterNode extends NodeBase {
  readonly kind: "filter";
  readonly input: LogicalNode;
  readonly predicate: Expression;
}

export interface ProjectNode extends NodeBase {
  readonly kind: "project";
  readonly input: LogicalNode;
  readonly expressions: readonly Expression[];
}

export interface WindowNode extends NodeBase {
  readonly kind: "window";
  readonly input: LogicalNode;
  readonly window: Window;
}

/** Two columns of one kind (and scale) that must be equal. */
export interface JoinKey {
  readonly left: number;
  readonly right: number;
  /** As in IS NOT DISTINCT FROM. */
  readonly nullsMatch: boolean;
}

interface JoinBase extends NodeBase {
  readonly left: LogicalNode;
  readonly right: LogicalNode;
  readonly keys: readonly JoinKey[];
  /** The rest of the condition, over the left columns and then the right. */
  readonly condition: Expression | null;
}

/** The left columns, then the right. */
export interface JoinNode extends JoinBase {
  readonly kind: "join";
  readonly type: "inner" | "left" | "right" | "full";
}

/** Each left row once, with a boolean more: EXISTS over its matches, or with `test` the three-valued `left IN (right)`. */
export interface MarkNode extends JoinBase {
  readonly kind: "mark";
  readonly test: { readonly left: number; readonly right: number } | null;
}

export interface Aggregation {
  readonly function: AggregateFunction;
  /** Null for Count(*). */
  readonly argument: number | null;
  readonly distinct: boolean;
  /** A boolean column. */
  readonly filter: number | null;
  readonly at: Span;
}

/** The group's columns, then the aggregations. With no group it always has one row; with no aggregations it is DISTINCT. */
export interface AggregateNode extends NodeBase {
  readonly kind: "aggregate";
  readonly input: LogicalNode;
  readonly groupBy: readonly number[];
  readonly aggregations: readonly Aggregation[];
}

/** Both sides have exactly the node's column types. Only UNION ALL may be over two streams. */
export interface SetNode extends NodeBase {
  readonly kind: "set";
  readonly operator: "union" | "except" | "intersect";
  readonly all: boolean;
  readonly left: LogicalNode;
  readonly right: LogicalNode;
}

export interface SortKey {
  readonly column: number;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

/**
 * The rows of each partition with offset < rank ≤ offset + limit. For `row_number`, ties go by all the input's columns,
 * ascending from the first with NULLs last, so that the result depends on the data alone.
 */
export interface TopNode extends NodeBase {
  readonly kind: "top";
  readonly input: LogicalNode;
  readonly partitionBy: readonly number[];
  readonly orderBy: readonly SortKey[];
  readonly ranking: "row_number" | "rank" | "dense_rank";
  readonly offset: number;
  readonly limit: number | null;
  /** Adds the rank as a last column. */
  readonly emitsRank: boolean;
}

/** When Rstream reports. The streams are as the query names them, before any filter was pushed into them. */
export type Trigger =
  | { readonly kind: "arrivals"; readonly sources: readonly LogicalNode[] }
  | { readonly kind: "periods"; readonly periods: readonly Period[] };

/** A Slide window, which makes its query run on after the input has ended. The stream is as the query names it. */
export interface RunOn {
  readonly stream: LogicalNode;
  readonly rangeMs: number;
  readonly slide: Period;
}

/**
 * Ends a query, view or subquery: the relation's net change at each instant, as a stream. `changes` keeps it a
 * relation, and is the root of a query that has none of the other three. Rows of one instant come sorted by value,
 * deletions first. A query that only filters and projects a stream has no such node, and keeps the input's order.
 */
export interface ReportNode extends NodeBase {
  readonly kind: "report";
  readonly input: LogicalNode;
  readonly mode: "istream" | "dstream" | "rstream" | "changes";
  /** For `rstream` alone. */
  readonly trigger: Trigger | null;
  /** The Slide windows between this node and the streams or reports below it. */
  readonly runsOn: readonly RunOn[];
}

/** Match_Recognize over a stream. It yields a stream. */
export interface PatternNode extends NodeBase {
  readonly kind: "pattern";
  readonly input: LogicalNode;
  readonly pattern: RowPattern;
}

export type LogicalNode =
  | ScanNode
  | FilterNode
  | ProjectNode
  | WindowNode
  | JoinNode
  | MarkNode
  | AggregateNode
  | SetNode
  | TopNode
  | ReportNode
  | PatternNode;

/** The nodes whose rows this one works on. A report's triggers and run-on streams only tell it the time. */
export function inputsOf(node: LogicalNode): LogicalNode[] {
  if (node.kind === "scan") return [];
  return "input" in node ? [node.input] : [node.left, node.right];
}
