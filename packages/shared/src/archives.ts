import { z } from "zod";
import { MAX_TIMER_MS, oneOf, text } from "./setting-schemas.ts";

export const ARCHIVE_DEFAULTS = { partitionMs: 86_400_000, flushRows: 2 ** 19, flushEveryMs: 10_000 } as const;

function positive(name: string): z.ZodNumber {
  const error = `${name} must be a whole number above 0`;
  return z.number({ error }).int({ error }).min(1, { error });
}

/** How a stream is archived. Retention, partitions and downsampling that are left out stay as the archive has them. */
const archiveSettingsSchema = z.object({
  /** An input, an output or a named operator, in any case. `output:NAME` is the output where an input has its name. */
  stream: text("the stream"),
  /** How far behind the newest row's time a partition may end before it is dropped. Null, the default: for ever. */
  retentionMs: positive("the retention in milliseconds").nullable().optional(),
  /** The stretch of event time that is stored and dropped together. */
  partitionMs: positive("the partition in milliseconds").optional(),
  /** What is kept of expired rows: aggregates for each interval and key. Default key: the text and enum columns. */
  downsample: z
    .object({ everyMs: positive("the interval in milliseconds"), by: z.array(text("a key column")).optional() })
    .optional(),
  /** The cache goes to Parquet once it has this many rows, or its oldest has waited `flushEveryMs`. */
  flushRows: positive("flush-rows").optional(),
  flushEveryMs: positive("flush-every in milliseconds")
    .max(MAX_TIMER_MS, { error: "flush-every can be a day at most" })
    .optional(),
  /** If it has rows that a restored job has yet to emit: `skip` them when they come, or `append` all as new rows. */
  whenAhead: oneOf("when-ahead", ["stop", "skip", "append"]).optional(),
});

export const archiveSpecSchema = archiveSettingsSchema.extend({
  folder: text("the archive's folder"),
  /** Its name in SQL. Default: the stream's. */
  name: text("the name").optional(),
});
export type ArchiveSpec = z.infer<typeof archiveSpecSchema>;

/** On a server an archive's name is also its folder's, on file systems that ignore case too. */
export const archiveNameSchema = z.string().regex(/^[a-z][a-z\d_]{0,62}$/, {
  error: "an archive's name is a small letter, then up to 62 small letters, digits and underscores",
});
export const namedArchiveSchema = archiveSettingsSchema.extend({ name: archiveNameSchema });
export type NamedArchive = z.infer<typeof namedArchiveSchema>;

export interface Downsampling {
  everyMs: number;
  by: string[];
}

export interface ArchiveDescription {
  columns: { name: string; type: string }[];
  timeColumn: string;
  /** The rows that haven't expired, in files and in the cache. */
  rowCount: number;
  /** The times of the earliest and the latest of them. Null if there is none. */
  range: { minTs: number; maxTs: number } | null;
  aggregateRowCount: number;
  fileCount: number;
  /** Of the files, and of the rows that wait in the log. */
  sizeBytes: number;
  partitionMs: number;
  retentionMs: number | null;
  downsample: Downsampling | null;
}
