import type { ColumnDescription } from "./description.ts";
import type { Format, FormatOptions } from "./input-formats.ts";

export interface InferredColumn extends ColumnDescription {
  /** Why it has this type, where that may surprise. */
  note: string | null;
}

/** Values that can be read in more than one way. A run refuses the file, or rejects those records, until the option is given. */
export interface Ambiguity {
  column: string;
  /** An example, and its line. */
  value: string;
  line: number;
  option: "dateOrder" | "decimalMark";
  choices: string[];
  /** Names the value, the cause and the flag. */
  message: string;
}

/** What the user wants of one column, where that isn't what was inferred. */
export interface ColumnCorrection {
  /** Its name in the file. */
  column: string;
  /** What the job is to call it. */
  name?: string;
  /** Such as `text` or `decimal(18, 2)`. */
  type?: string;
  isNullable?: boolean;
  isLeftOut?: boolean;
}

export interface SchemaCorrections {
  columns?: ColumnCorrection[];
  /** Its name in the file, or null for none. */
  timeColumn?: string | null;
}

/** The first records that a run would take, with each value as exact text, and the first that it would reject. */
export interface ReadRecords {
  rows: (string | null)[][];
  rejections: { line: number; column: string | null; cause: string }[];
}

/** What a file seems to hold, and a job to start from. */
export interface InferredSchema {
  format: Format | "parquet";
  /** All of the file's, under its names. */
  columns: InferredColumn[];
  timeColumn: string | null;
  /** The first records as the file has them, a text for each column. */
  rows: (string | null)[][];
  /** The columns that are kept, under the job's names. The rows of `read` have these. */
  streamColumns: ColumnDescription[];
  read: ReadRecords;
  /** How many records were looked at, how many of those a run would reject, and whether the file has no more. */
  records: number;
  rejected: number;
  isWholeFile: boolean;
  /** Of line protocol, the measurements met, the most frequent first. */
  measurements: string[];
  /** What else the user should know, such as a column that is left out. */
  notes: string[];
  ambiguities: Ambiguity[];
  /** What a run needs in order to read the file with these columns: the options given, and those inferred. */
  options: FormatOptions;
  /** The name of the stream in both starters. */
  stream: string;
  /** Whole jobs that declare the stream and put it out. */
  starters: { typescript: string; cql: string };
}
