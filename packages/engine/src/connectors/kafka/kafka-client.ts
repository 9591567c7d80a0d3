import { hostAndPort, type BrokerAddress } from "@millrace/shared";
import kafkajs, { type Cluster, type KafkaConfig, type SASLOptions } from "kafkajs";
import { CONNECT_TIMEOUT_MS, connectionFailure, passwordOf, tlsOf } from "../brokers/credentials.ts";
import { SetupError } from "../brokers/reconnecting-source.ts";
import { committedFrom, type FetchAnswer, type Fetched } from "./committed.ts";
import { clusterIdOf, coordinatorOf, newCluster, type GroupCoordinator } from "./kafkajs.ts";

const PARTITION_BYTES = 512 * 1024;
const FETCH_BYTES = 8 * 2 ** 20;
const REQUEST_TIMEOUT_MS = 30_000;
const METADATA_MAX_AGE_MS = 10_000;
const NOT_SET_UP = /AUTHORIZATION_FAILED|SASL|UNKNOWN_TOPIC_OR_PARTITION|INVALID_TOPIC/;

export function kafkaConfig(address: BrokerAddress): KafkaConfig {
  const { servers, user: username, settings } = address;
  const sasl = { mechanism: settings.sasl ?? "plain", username, password: passwordOf(address) };
  return {
    clientId: "millrace",
    brokers: servers.map(hostAndPort),
    ssl: tlsOf(address),
    sasl: username === undefined ? undefined : (sasl as SASLOptions),
    connectionTimeout: CONNECT_TIMEOUT_MS,
    requestTimeout: REQUEST_TIMEOUT_MS,
    enforceRequestTimeout: true,
    // Once for each server. Further tries are the caller's, which starts from what it knows to be true.
    retry: { retries: servers.length - 1, initialRetryTime: 10, maxRetryTime: 100 },
    logLevel: kafkajs.logLevel.NOTHING,
  };
}

/** The name that Kafka's protocol has for an error, such as OFFSET_OUT_OF_RANGE. */
export function errorTypeOf(error: unknown): string {
  const { type, name } = rootOf(error) as { type?: string; name?: string };
  return type ?? name ?? "";
}

export function kafkaFailure(error: unknown): Error {
  const type = errorTypeOf(error);
  if (type === "UNKNOWN_TOPIC_OR_PARTITION") return new SetupError("there is no such topic");
  const failure = connectionFailure(rootOf(error));
  return NOT_SET_UP.test(type) ? new SetupError(failure.message) : failure;
}

function rootOf(error: unknown): unknown {
  const { name, cause } = error as Error;
  return name === "KafkaJSNumberOfRetriesExceeded" || (name === "KafkaJSNonRetriableError" && cause)
    ? rootOf(cause)
    : error;
}

/** Reads one topic's partitions at offsets that the caller keeps. */
export class KafkaTopic {
  private constructor(
    private readonly cluster: Cluster,
    private readonly topic: string,
  ) {}

  static async open(address: BrokerAddress): Promise<KafkaTopic> {
    const config = { ...kafkaConfig(address), metadataMaxAge: METADATA_MAX_AGE_MS };
    const cluster = newCluster(config);
    try {
      await cluster.connect();
      await cluster.addMultipleTargetTopics(address.topic === "" ? [] : [address.topic]);
      return new KafkaTopic(cluster, address.topic);
    } catch (error) {
      await cluster.disconnect();
      throw kafkaFailure(error);
    }
  }

  get brokerCount(): number {
    return this.cluster.getNodeIds().length;
  }

  /** Empty if the brokers are too old to tell. */
  get clusterId(): string {
    return clusterIdOf(this.cluster);
  }

  async partitions(): Promise<number[]> {
    await this.cluster.refreshMetadataIfNecessary();
    return this.cluster.findTopicPartitionMetadata(this.topic).map(({ partitionId }) => partitionId);
  }

  /** For each partition, the offset of its oldest message, or of the next one to be written. */
  async offsets(which: "oldest" | "next", partitions: readonly number[]): Promise<Map<number, number>> {
    const wanted = partitions.map((partition) => ({ partition }));
    const [found] = await this.cluster.fetchTopicsOffset([
      { topic: this.topic, partitions: wanted, fromBeginning: which === "oldest" },
    ]);
    if (found.partitions.length < partitions.length) throw new Error("a partition has no leader");
    return new Map(found.partitions.map(({ partition, offset }) => [partition, Number(offset)]));
  }

  /** A bounded amount from each partition's offset. Only the first at each broker is sure to get an oversized batch. */
  async fetch(offsets: ReadonlyMap<number, number>, waitMs: number): Promise<Fetched[]> {
    const { cluster, topic } = this;
    const leaders = Object.entries(cluster.findLeaderForPartitions(topic, [...offsets.keys()]));
    const fetches = leaders.map(async ([nodeId, partitions]) => {
      const wanted = partitions.map((partition) => ({
        partition,
        fetchOffset: `${offsets.get(partition)}`,
        maxBytes: PARTITION_BYTES,
      }));
      const broker = await cluster.findBroker({ nodeId });
      const request = { maxWaitTime: waitMs, maxBytes: FETCH_BYTES, topics: [{ topic, partitions: wanted }] };
      const { responses } = (await broker.fetch(request)) as { responses: { partitions: FetchAnswer[] }[] };
      return responses.flatMap((response) => response.partitions);
    });
    return (await Promise.all(fetches))
      .flat()
      .map((answer) => committedFrom(offsets.get(answer.partition) as number, answer));
  }

  coordinatorOf(groupId: string): Promise<GroupCoordinator> {
    return coordinatorOf(this.cluster, groupId);
  }

  close(): Promise<void> {
    return this.cluster.disconnect();
  }
}

export async function describeKafka(address: BrokerAddress): Promise<string> {
  const topic = await KafkaTopic.open(address);
  const { brokerCount } = topic;
  await topic.close();
  return `Kafka with ${brokerCount} ${brokerCount === 1 ? "broker" : "brokers"}`;
}
