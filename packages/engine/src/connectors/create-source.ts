import { resolve } from "node:path";
import { parseBrokerUrl, sourceLabel, sourceSpecSchema, type SourceSpec } from "@millrace/shared";
import { rowsOf } from "../columns/rows.ts";
import { UsageError } from "../errors.ts";
import type { ReadRequest } from "../formats/index.ts";
import { streamTarget } from "../formats/request.ts";
import { ReconnectingSource, type SessionMaker } from "./brokers/reconnecting-source.ts";
import type { Bookmark, Source } from "./connector.ts";

/** The stream that a source feeds. */
export interface SourceTarget extends Pick<ReadRequest, "input" | "fields" | "timeField" | "options"> {
  /** The milliseconds in one unit of the time column. Default: 1. */
  readonly timeUnitMs?: number;
  /** Whether a later run may go on from this one's bookmark. */
  readonly isDurable: boolean;
}
export type SourceRequest = SourceTarget & ReadRequest;

/** Checks the spec, but connects to nothing and loads no client until the source is read. */
export function createSource(given: SourceSpec, target: SourceTarget): Source {
  const { data: spec, error } = sourceSpecSchema.safeParse(given);
  if (!spec) throw new UsageError(`The input of "${target.input}": ${error.issues[0].message}`);
  const request = { ...target, label: sourceLabel(spec) };
  streamTarget(request);
  // A broker may move to another host and keep its data.
  const place = spec.kind === "follow" ? resolve(spec.path) : parseBrokerUrl(spec.url).topic;
  const identity = `${spec.kind}:${place}${spec.kind === "kafka" && spec.partition !== undefined ? `#${spec.partition}` : ""}`;
  const none = rowsOf(target.fields, []);
  return new ReconnectingSource({ label: request.label, identity }, none, (after) => start(spec, request, after));
}

async function start(spec: SourceSpec, request: SourceRequest, after: Bookmark | undefined): Promise<SessionMaker> {
  switch (spec.kind) {
    case "follow":
      return new (await import("./follow/follow-source.ts")).FollowSource(spec, request, after);
    case "kafka":
      return new (await import("./kafka/kafka-source.ts")).KafkaSource(spec, request, after);
    case "jetstream":
      return new (await import("./jetstream/jetstream-source.ts")).JetStreamSource(spec, request, after);
    case "mqtt":
      return new (await import("./mqtt/mqtt-source.ts")).MqttSource(spec, request, after);
  }
}
