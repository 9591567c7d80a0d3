import { z } from "zod";
import { brokerUrlSchema } from "./broker-topics.ts";
import { brokerKindOf, brokerLabel, parseBrokerUrl } from "./broker-url.ts";
import { decodedOption, hasScheme, millisecondsOption, splitOptions } from "./url-options.ts";

/** Where a source that has no position yet begins. Default: `oldest`. */
const start = z.enum(["oldest", "next"], { error: "start must be oldest or next" }).optional();
/** For records that were dropped before they were read. Default: `stop`, but for MQTT `skip`. */
const whenLost = z.enum(["stop", "skip"], { error: "when-lost must be stop or skip" }).optional();

const PARTITION_FORM = { error: "partition is a whole number, from 0" };
const IDLE_FORM = { error: "partition-idle is a duration such as 500ms, 10s, 5m or 1h" };

export const followSourceSchema = z.object({
  kind: z.literal("follow"),
  path: z.string().min(1, { error: "the file's path must be given, as in follow:events.log" }),
  whenLost,
});

export const kafkaSourceSchema = z.object({
  kind: z.literal("kafka"),
  url: brokerUrlSchema("kafka", "source"),
  start,
  /** The only one to read. Default: all. */
  partition: z.number(PARTITION_FORM).int(PARTITION_FORM).min(0, PARTITION_FORM).optional(),
  /** How long a partition must have had nothing new before the others go on without it. Default: one second. */
  partitionIdleMs: z.number(IDLE_FORM).int(IDLE_FORM).min(0, IDLE_FORM).optional(),
  whenLost,
});

const jetStreamSourceSchema = z.object({
  kind: z.literal("jetstream"),
  url: brokerUrlSchema("jetstream", "source"),
  start,
  whenLost,
});

export const mqttSourceSchema = z.object({
  kind: z.literal("mqtt"),
  url: brokerUrlSchema("mqtt", "source"),
  /** Names the session at the broker. Default: a random name, which a durable run keeps. */
  clientId: z.string().min(1, { error: "client-id can't be empty" }).optional(),
  whenLost,
});

/** Binds a stream to a live source. It may hold a password. */
export const sourceSpecSchema = z.discriminatedUnion("kind", [
  followSourceSchema,
  kafkaSourceSchema,
  jetStreamSourceSchema,
  mqttSourceSchema,
]);
export type SourceSpec = z.infer<typeof sourceSpecSchema>;
export type SourceSpecOf<Kind extends SourceSpec["kind"]> = Extract<SourceSpec, { kind: Kind }>;

/** Each kind's options in a URL, and their fields. */
const OPTIONS: Record<SourceSpec["kind"], Record<string, string>> = {
  follow: { "when-lost": "whenLost" },
  kafka: { start: "start", partition: "partition", "partition-idle": "partitionIdleMs", "when-lost": "whenLost" },
  jetstream: { start: "start", "when-lost": "whenLost" },
  mqtt: { "client-id": "clientId", "when-lost": "whenLost" },
};

export function isSourceSpec(input: { kind: string }): input is SourceSpec {
  return Object.hasOwn(OPTIONS, input.kind);
}

/** Reads `SOURCE#OPTION=VALUE&…`. Null for a plain path. Its errors never quote the URL. */
export function parseSourceUrl(url: string): SourceSpec | null {
  const kind = url.startsWith("follow:") ? "follow" : brokerKindOf(url);
  if (kind === undefined) {
    if (!hasScheme(url)) return null;
    throw new Error("an input is a file's path, -, follow:PATH, kafka://…, nats://… or mqtt://…");
  }
  const { address, options } = splitOptions(url);
  // In mqtt://HOST/sensors/#client-id=a, the # is the wildcard too.
  const source = kind === "mqtt" && options.length > 0 && address.endsWith("/") ? `${address}#` : address;
  const spec: Record<string, unknown> = kind === "follow" ? { path: source.slice("follow:".length) } : { url: source };
  for (const [name, value] of options) {
    if (!Object.hasOwn(OPTIONS[kind], name))
      throw new Error(`the options of a ${kind} source are ${Object.keys(OPTIONS[kind]).join(", ")}`);
    if (OPTIONS[kind][name] in spec) throw new Error(`${name} is given twice`);
    spec[OPTIONS[kind][name]] = optionValue(name, value);
  }
  const checked = sourceSpecSchema.safeParse({ kind, ...spec });
  if (!checked.success) throw new Error(checked.error.issues[0].message);
  return checked.data;
}

function optionValue(name: string, text: string): string | number {
  if (name === "partition") return text === "" ? NaN : Number(text);
  return name === "partition-idle" ? millisecondsOption(text, name) : decodedOption(name, text);
}

/** Names a source without its login or settings. */
export function sourceLabel(spec: SourceSpec): string {
  return spec.kind === "follow" ? spec.path : brokerLabel(parseBrokerUrl(spec.url));
}
