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

/** What a file seems to hold, and a job to start from. */
export interface InferredSchema {
  format: Format | "parquet";
  columns: InferredColumn[];
  timeColumn: string | null;
  /** The first records as the file has them, a text for each column. */
  rows: (string | null)[][];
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
