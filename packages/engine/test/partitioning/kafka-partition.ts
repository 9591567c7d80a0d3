import kafkajs from "kafkajs";

const partitioner = kafkajs.Partitioners.DefaultPartitioner();

/** Where an ordinary producer sends a message with this key. */
export function kafkaPartition(key, count) {
  const partitionMetadata = Array.from({ length: count }, (_, partitionId) => ({ partitionId, leader: 0 }));
  return partitioner({ topic: "events", partitionMetadata, message: { key: String(key), value: null } });
}
