import type { SinkSpec } from "@millrace/shared";
import type { Sink, SinkTarget } from "../connector.ts";

/** `isContinuation`: the job was restored, and the sink goes on after what it holds. */
export type SinkMaker = (target: SinkTarget, isContinuation: boolean) => Sink;

/** Loads only the client library that this kind of sink needs. */
export async function loadSink(spec: SinkSpec): Promise<SinkMaker> {
  switch (spec.kind) {
    case "file": {
      const { FileSink } = await import("./file-sink.ts");
      return (target, isContinuation) => new FileSink(spec, target, !isContinuation);
    }
    case "postgres": {
      const { PostgresSink } = await import("./postgres/postgres-sink.ts");
      return (target) => new PostgresSink(spec, target);
    }
    case "webhook": {
      const { WebhookSink } = await import("./webhook-sink.ts");
      return (target) => new WebhookSink(spec, target);
    }
    case "kafka": {
      const { KafkaSink } = await import("../kafka/kafka-sink.ts");
      return (target) => new KafkaSink(spec, target);
    }
    case "jetstream": {
      const { JetStreamSink } = await import("../jetstream/jetstream-sink.ts");
      return (target) => new JetStreamSink(spec, target);
    }
  }
}
