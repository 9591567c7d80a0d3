import {
  archiveNameSchema,
  DATE_ORDERS,
  DECIMAL_MARKS,
  fileSinkSchema,
  followSourceSchema,
  FORMATS,
  generatorInputSchema,
  jetStreamSinkSchema,
  kafkaSinkSchema,
  kafkaSourceSchema,
  mqttSourceSchema,
  postgresSinkSchema,
  TIME_UNITS,
  webhookSinkSchema,
} from "@millrace/shared";
import { z } from "zod";
import { idSchema } from "./schemas.ts";

// A binding is the engine's source or sink with a saved connection in place of its URL, so a run's record has no secret.

/** Settles what a file or message leaves open. Each is detected unless it is given. */
export const readOptionsSchema = z.object({
  format: z.enum(FORMATS).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  decimalMark: z.enum(DECIMAL_MARKS).optional(),
  timeUnit: z.enum(TIME_UNITS).optional(),
  measurement: z.string().optional(),
  /** A longer record is rejected. Default: 16 MiB. */
  maxRecordBytes: z.number().int().positive().optional(),
});
export type ReadOptions = z.infer<typeof readOptionsSchema>;

const options = readOptionsSchema.optional();
const connectionId = z.number({ error: "choose a saved connection" }).pipe(idSchema);
/** A topic, subject or filter. */
const topic = z.string().min(1, { error: "it must be given" });
/** The server may be started from another folder when the run resumes. */
const path = z.string().regex(/^([/\\]|[a-z]:[/\\])/i, { error: "give the file's full path on the server" });
const time = z.number().int().min(-8.64e15).max(8.64e15).optional();
const withoutUrl = { url: true } as const;

export const inputBindingSchema = z.discriminatedUnion("kind", [
  generatorInputSchema,
  /** The id is from the answer to `POST /uploads`. */
  z.object({ kind: z.literal("upload"), uploadId: z.uuid(), options }),
  z.object({ kind: z.literal("http") }),
  /** Replays the rows from `fromTs` on and before `toTs`, in milliseconds. */
  z.object({ kind: z.literal("archive"), name: archiveNameSchema, fromTs: time, toTs: time }),
  followSourceSchema.extend({ path, options }),
  kafkaSourceSchema.omit(withoutUrl).extend({ kind: z.enum(["kafka", "jetstream"]), connectionId, topic, options }),
  mqttSourceSchema.omit(withoutUrl).extend({ connectionId, topic, options }),
]);
export type InputBinding = z.infer<typeof inputBindingSchema>;

export const sinkBindingSchema = z.discriminatedUnion("kind", [
  fileSinkSchema.extend({ path }),
  postgresSinkSchema.omit(withoutUrl).extend({ connectionId }),
  webhookSinkSchema.omit({ url: true, headers: true }).extend({ connectionId }),
  kafkaSinkSchema.omit(withoutUrl).extend({ connectionId, topic }),
  jetStreamSinkSchema.omit(withoutUrl).extend({ connectionId, topic }),
]);
export type SinkBinding = z.infer<typeof sinkBindingSchema>;
