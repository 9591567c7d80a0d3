import { UsageError } from "@millrace/engine";
import { hostAndPort, parseBrokerUrl } from "@millrace/shared";
import type { FlinkPlace } from "@millrace/shared/flink";

/** Topics by the name of a stream or output, in any case. Whatever has none is in files. */
export interface Topics {
  readonly inputs: ReadonlyMap<string, FlinkPlace>;
  readonly outputs: ReadonlyMap<string, FlinkPlace>;
}

/** A login isn't passed on, since Flink shows a job's SQL and settings to all who can reach it. */
export function topicOf(url: string, subject: string): FlinkPlace {
  if (!/^kafka:\/\/[^@?#$]+$/i.test(url))
    throw new UsageError(
      `${subject}: on Flink, the only live source or sink is kafka://HOST:PORT/TOPIC, with no login or options`,
    );
  const { servers, topic } = parseBrokerUrl(url);
  return { kind: "kafka", brokers: servers.map(hostAndPort), topic };
}
