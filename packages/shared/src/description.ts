import type { Source } from "./cql/script.ts";

/** A place in a job's source. Lines and columns count from 1. */
export interface SourceLocation {
  file: string;
  line: number;
  column: number;
}

/** Why a job doesn't compile or can't be built. */
export interface Diagnostic {
  message: string;
  location: SourceLocation | null;
}

export interface ColumnDescription {
  name: string;
  /** Such as `int`, `decimal(12, 2)` or `text?` (nullable). */
  type: string;
}

/** A job parameter, or a generator's setting. */
export interface ParameterDescription extends ColumnDescription {
  /** As a user would type it; null if the parameter is required. */
  defaultText: string | null;
}

export interface GeneratorDescription {
  name: string;
  events: number;
  settings: ParameterDescription[];
}

export interface StreamDescription {
  name: string;
  columns: ColumnDescription[];
  timeColumn: string | null;
  /** Only in a partitioned job. */
  partitionBy?: string;
  /** How far out of order the job lets its events be. Absent if not at all. */
  slackMs?: number;
  generators: GeneratorDescription[];
}

export interface TableDescription {
  name: string;
  key: ColumnDescription[];
  columns: ColumnDescription[];
  /** A partitioned job's table without it is whole in every partition. */
  partitionBy?: string;
}

export interface OutputDescription {
  name: string;
  columns: ColumnDescription[];
  /** Its rows are a relation's changes, and carry `diff`. */
  isRelation: boolean;
}

/** `report` is Istream, Dstream, Rstream or a relation's changes, and `mark` is In or Exists. */
export type QueryOperatorKind =
  "filter" | "project" | "window" | "join" | "mark" | "aggregate" | "set" | "top" | "report" | "pattern";

export type TopologyNodeKind =
  | "source"
  | "ticks"
  | "expired"
  | "map"
  | "filter"
  | "flatMap"
  | "union"
  | "transact"
  | "invoke"
  | "output"
  /** Where posted events get their answers. */
  | "reply"
  /** A sink belongs to a run, so no description has one. */
  | "sink"
  | "table"
  /** Where a TypeScript job's query hands its rows to other operators. */
  | "query"
  | QueryOperatorKind;

export interface TopologyNode {
  id: string;
  kind: TopologyNodeKind;
  label: string;
  location: SourceLocation | null;
}

export interface TopologyEdge {
  from: string;
  to: string;
  /** Events flow along `stream`; `reads` and `writes` lead from a transact operator to a table. */
  kind: "stream" | "reads" | "writes";
}

/** A stream, table, operator, view or query, as a CQL text sees it. */
export interface Queryable extends Source {
  readonly isView: boolean;
}

/** All that can be known of a job without running it. */
export interface JobDescription {
  name: string;
  /** Only a partitioned job has a count. */
  partitions?: number;
  params: ParameterDescription[];
  streams: StreamDescription[];
  tables: TableDescription[];
  outputs: OutputDescription[];
  topology: { nodes: TopologyNode[]; edges: TopologyEdge[] };
  /** The plan of its queries as text; null if it has none. */
  explanation: string | null;
  /** Of queries whose state grows without bound, or that scan. */
  warnings: Diagnostic[];
  /** For an editor. A stored description may lack it. */
  queryable?: Queryable[];
}
