// All that leans on the insides of kafkajs, whose version is pinned for that reason.
import { createRequire } from "node:module";
import { decompress as unzstd } from "fzstd";
import kafkajs, { type Cluster, type KafkaConfig } from "kafkajs";
import lz4 from "lz4js";
import snappy from "snappyjs";
import { asBuffer } from "../../formats/bytes/ascii.ts";
import type { KafkaMessage } from "./committed.ts";

const require = createRequire(import.meta.url);
const READ_COMMITTED = 1;
/** Java's producers frame Snappy as this, two version numbers, and blocks that each follow their length. */
const SNAPPY_MAGIC = Buffer.from("82534e4150505900", "hex");
const SNAPPY_HEADER_BYTES = 16;

/**
 * The client's way to the brokers. Its public consumer exists only as a member of a group, which would keep offsets
 * of its own, wait out rebalances after every crash, and move on silently past data that was dropped.
 */
export function newCluster(config: KafkaConfig): Cluster {
  const ClusterClass = require("kafkajs/src/cluster") as new (options: object) => Cluster;
  const socketFactory = (require("kafkajs/src/network/socketFactory") as () => unknown)();
  const logger = new kafkajs.Kafka(config).logger();
  return new ClusterClass({
    ...config,
    logger,
    socketFactory,
    allowAutoTopicCreation: false,
    isolationLevel: READ_COMMITTED,
  });
}

interface Member {
  groupId: string;
  memberId: string;
}

/** The requests of a consumer group, which the client's types leave out. */
export interface GroupCoordinator {
  joinGroup(
    request: Member & {
      sessionTimeout: number;
      rebalanceTimeout: number;
      groupProtocols: { name: string; metadata: Buffer }[];
    },
  ): Promise<{
    generationId: number;
    leaderId: string;
    memberId: string;
    members: { memberId: string; memberMetadata: Buffer }[];
  }>;
  syncGroup(
    request: Member & { generationId: number; groupAssignment: { memberId: string; memberAssignment: Buffer }[] },
  ): Promise<{ memberAssignment: Buffer }>;
  heartbeat(request: Member & { groupGenerationId: number }): Promise<unknown>;
  leaveGroup(request: Member): Promise<unknown>;
}

export async function coordinatorOf(cluster: Cluster, groupId: string): Promise<GroupCoordinator> {
  return (await cluster.findGroupCoordinator({ groupId })) as unknown as GroupCoordinator;
}

export function clusterIdOf(cluster: Cluster): string {
  const { brokerPool } = cluster as unknown as { brokerPool: { metadata: { clusterId?: string | null } } };
  return brokerPool.metadata.clusterId ?? "";
}

// With nothing to send, each connection would set a timer every millisecond, for ever.
const { prototype } = require("kafkajs/src/network/requestQueue") as {
  prototype: { scheduleCheckPendingRequests: (this: { pending: unknown[] }) => void };
};
const schedule = prototype.scheduleCheckPendingRequests;
prototype.scheduleCheckPendingRequests = function () {
  if (this.pending.length > 0) schedule.call(this);
};

// An answer is only its batches' messages. If compaction had emptied them all, a reader would ask for them for ever.
type RecordBatch = NonNullable<KafkaMessage["batchContext"]> & { records: KafkaMessage[] };
const batchDecoderPath = require.resolve("kafkajs/src/protocol/recordBatch/v0/decoder");
const decodeBatch = require(batchDecoderPath) as (decoder: unknown) => Promise<RecordBatch>;
(require.cache[batchDecoderPath] as NodeJS.Module).exports = async (decoder: unknown): Promise<RecordBatch> => {
  const batch = await decodeBatch(decoder);
  if (batch.records.length > 0) return batch;
  const placeholder = { offset: batch.firstOffset, key: null, value: null, isPlaceholder: true, batchContext: batch };
  return { ...batch, records: [placeholder] };
};

const DECOMPRESSORS = [
  [kafkajs.CompressionTypes.Snappy, unsnappy],
  [kafkajs.CompressionTypes.LZ4, lz4.decompress],
  [kafkajs.CompressionTypes.ZSTD, unzstd],
] as const;
for (const [type, decompress] of DECOMPRESSORS)
  kafkajs.CompressionCodecs[type] = () => ({ decompress: (bytes: Buffer) => asBuffer(decompress(bytes)) });

export function unsnappy(bytes: Buffer): Uint8Array {
  if (!bytes.subarray(0, SNAPPY_MAGIC.length).equals(SNAPPY_MAGIC)) return snappy.uncompress(bytes);
  const blocks: Uint8Array[] = [];
  for (let at = SNAPPY_HEADER_BYTES; at < bytes.length;) {
    const end = at + 4 + bytes.readUInt32BE(at);
    blocks.push(snappy.uncompress(bytes.subarray(at + 4, end)));
    at = end;
  }
  return Buffer.concat(blocks);
}
