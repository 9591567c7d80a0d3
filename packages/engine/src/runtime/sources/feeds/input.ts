import type { GeneratorInput, SourceSpec } from "@millrace/shared";
import type { Rows } from "../../../columns/rows.ts";
import type { Source } from "../../../connectors/connector.ts";
import type { ReadOptions } from "../../../formats/index.ts";
import type { Witness } from "../witness.ts";

/** Live input that has no position to go back to. */
interface Unmarked {
  /**
   * When a durable run resumes, this input starts again from its first record, so those that the data directory has
   * are skipped. Default: it goes on with new records.
   */
  restarts?: boolean;
}

/** A time range of an archive, with `fromTs` and without `toTs`. `label` names it in messages. */
export interface ArchiveInput {
  kind: "archive";
  folder: string;
  fromTs?: number;
  toTs?: number;
  label?: string;
  options?: ReadOptions;
}

/** What feeds a stream, or fills a table before the streams start. */
export type Input =
  /** A regular file is sorted by time if need be; a pipe is live. `label` names it in messages. */
  | ({ kind: "file"; path: string; label?: string; options?: ReadOptions } & Unmarked)
  /** Live input in any file format, such as standard input. */
  | ({ kind: "bytes"; bytes: AsyncIterable<Uint8Array>; label: string; options?: ReadOptions } & Unmarked)
  /** Live input as arrays of objects that hold the job API's values. */
  | ({ kind: "events"; events: Iterable<readonly object[]> | AsyncIterable<readonly object[]> } & Unmarked)
  /** Live input that is already in columns, as `generateRows` gives it. */
  | ({ kind: "rows"; rows: Iterable<Rows> | AsyncIterable<Rows> } & Unmarked)
  /** What `generateRows` has made ahead of time. Unlike live input, it is treated just as the generator would be. */
  | { kind: "generated"; chunks: readonly Rows[] }
  /** Live input from a connector, which a resumed run reads from its last bookmark. The run closes it. */
  | { kind: "source"; source: Source; witness?: Witness }
  /** Live input through `Run.post`. It never ends by itself. */
  | { kind: "http" }
  /** A followed file or a broker. */
  | (SourceSpec & { options?: ReadOptions })
  | ArchiveInput
  | GeneratorInput;
