import { z } from "zod";
import { brokerUrlSchema, PARTITION_PLACEHOLDER } from "./broker-topics.ts";
import { databaseUrlProblem } from "./database-url.ts";
import { MAX_TIMER_MS, oneOf, text, wholeNumber } from "./setting-schemas.ts";

// Node and browsers both have it, and this package takes its types from neither.
declare const URL: { canParse(url: string): boolean };

export const OUTPUT_FORMATS = ["jsonl", "csv"] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export const SINK_DEFAULTS = {
  maxBytes: 2 ** 30,
  maxDeadBytes: 10 * 2 ** 30,
  keepBytes: 64 * 2 ** 20,
  whenFull: "block",
  whenRefused: "retry",
  whenAhead: "stop",
  start: "next",
  giveUpMs: 30_000,
  timeoutMs: 30_000,
} as const;

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t\x20-\x7e]*$/;
const PARTITION_WORD = /[./]\{partition\}(?=[.?]|$)/;
const OWN_HEADERS = /^(content-length|transfer-encoding|connection|host|upgrade|expect|idempotency-key)$/i;

/** What every kind of sink can be told. For the defaults, see SINK_DEFAULTS. */
export const sinkSettingsSchema = z.object({
  /** An output or a query of the job, in any case. */
  output: text("the output"),
  /** Its position is kept under this name. Default: the output's. */
  name: text("the name").optional(),
  /** The bound on the rows that wait for it on disk. */
  maxBytes: wholeNumber("the bound on waiting bytes", 1).optional(),
  /** The bound on its dead letters. Past it, the sink makes no more: it blocks and retries. */
  maxDeadBytes: wholeNumber("the bound on dead letters' bytes", 1).optional(),
  /** Past the bound the job waits, or the oldest waiting rows become dead letters. */
  whenFull: oneOf("when-full", ["block", "dead-letter"]).optional(),
  /** For a row that the destination says it won't take. */
  whenRefused: oneOf("when-refused", ["retry", "dead-letter"]).optional(),
  /** If it has rows that a restored job has yet to emit: `skip` them when they come, or `append` all as new rows. */
  whenAhead: oneOf("when-ahead", ["stop", "skip", "append"]).optional(),
  /** Where a sink that is new to a job begins: at the next row, or at the oldest that the outbox still has. */
  start: oneOf("start", ["next", "oldest"]).optional(),
  /** How much of the delivered rows the outbox keeps, so that they can be sent again. */
  keepBytes: wholeNumber("the bytes to keep", 0).optional(),
  /** Once the input has ended, how long it may go on failing. */
  giveUpMs: wholeNumber("give-up in milliseconds", 0, MAX_TIMER_MS).optional(),
});
export type SinkSettings = z.infer<typeof sinkSettingsSchema>;

const timeoutMs = wholeNumber("the time-out in milliseconds", 1, MAX_TIMER_MS).optional();

export const fileSinkSchema = sinkSettingsSchema.extend({
  kind: z.literal("file"),
  path: text("the file's path"),
  /** Default: CSV if the path ends in .csv, else JSON Lines. */
  format: oneOf("format", OUTPUT_FORMATS).optional(),
});

export const postgresSinkSchema = sinkSettingsSchema.extend({
  kind: z.literal("postgres"),
  url: z.string().refine((url) => /^postgres/i.test(url) && databaseUrlProblem(url) === null, {
    error: "the URL must be postgres://USER:PASSWORD@HOST:PORT/DATABASE, with / ? # @ in the password percent-encoded",
  }),
  /** Exactly as written, case included. Default: the output's name. */
  table: text("the table").optional(),
  /** Default: wherever the connection's search path leads. */
  schema: text("the schema").optional(),
  timeoutMs,
});

export const webhookSinkSchema = sinkSettingsSchema.extend({
  kind: z.literal("webhook"),
  url: z.string().refine((url) => /^https?:\/\/[^/?#]/i.test(url) && URL.canParse(url), {
    error: "the URL must be http://HOST/PATH or https://HOST/PATH",
  }),
  headers: z
    .record(z.string(), z.string().regex(HEADER_VALUE, { error: "a header's value must be one line of ASCII text" }))
    .refine((headers) => Object.keys(headers).every((name) => HEADER_NAME.test(name)), {
      error: "a header's name must be one word of letters, digits and dashes",
    })
    .refine((headers) => !Object.keys(headers).some((name) => OWN_HEADERS.test(name)), {
      error: "Host, Idempotency-Key and the headers that frame a request can't be set",
    })
    .optional(),
  /** Sends arrays of up to this many rows. Default: a request for each row, with the row as its body. */
  batchRows: wholeNumber("batch", 1, 100_000).optional(),
  timeoutMs,
});

export const kafkaSinkSchema = sinkSettingsSchema.extend({
  kind: z.literal("kafka"),
  /** `kafka://HOST:PORT/TOPIC`, in the form that a source takes. */
  url: brokerUrlSchema("kafka", "sink"),
  /** The column that gives each message its key. */
  key: text("the key").optional(),
});

export const jetStreamSinkSchema = sinkSettingsSchema.extend({
  kind: z.literal("jetstream"),
  /** `nats://HOST:PORT/SUBJECT`, in the form that a source takes. */
  url: brokerUrlSchema("jetstream", "sink"),
  /** With these two, the word `{partition}` in the subject is `partitionOf` this column's value. */
  key: text("the key").optional(),
  partitions: wholeNumber("partitions", 1).optional(),
});

const routedSinkSchema = jetStreamSinkSchema.refine(
  ({ url, key, partitions }) =>
    [key !== undefined, partitions !== undefined, PARTITION_WORD.test(url)].every(
      (isGiven) => isGiven === url.includes(PARTITION_PLACEHOLDER),
    ),
  { error: "to route by partition, give all three as in nats://HOST/SUBJECT.{partition}#key=COLUMN&partitions=N" },
);

/** Binds one of a job's outputs to a destination. It may hold a password. */
export const sinkSpecSchema = z.discriminatedUnion("kind", [
  fileSinkSchema,
  postgresSinkSchema,
  webhookSinkSchema,
  kafkaSinkSchema,
  routedSinkSchema,
]);
export type SinkSpec = z.infer<typeof sinkSpecSchema>;
export type SinkSpecOf<Kind extends SinkSpec["kind"]> = Extract<SinkSpec, { kind: Kind }>;

/** Rows are numbered within their output, from 0. */
export interface SinkStatus {
  name: string;
  output: string;
  /** The destination, without secrets. */
  label: string;
  state: "connecting" | "delivering" | "idle" | "retrying" | "closed";
  /** The next row to deliver. Those before it are delivered, or dead letters. */
  position: number;
  /** The rows that wait. */
  lag: number;
  waitingBytes: number;
  /** The rows that wait have reached the bound, and hold up the job. */
  isBlocking: boolean;
  /** The rows from this one up to `position` can be sent again. Null for a sink that takes each row only once. */
  oldest: number | null;
  deadLetters: number;
  /** The latest failure, at a time since the epoch. It stays after the sink has recovered. */
  lastError: { message: string; atMs: number } | null;
}
