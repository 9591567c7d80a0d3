import { partitionOf } from "@millrace/engine";
import { jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import kafkajs from "kafkajs";
import { startKafka, startKafkaFront, startNats } from "../connectors/servers.ts";

/** A server with the stream `in`, which has a subject for each partition, and the stream `out`. */
export async function partitionedNats(partitions: number) {
  const server = await startNats();
  const connection = await connect({ servers: server.address, maxReconnectAttempts: -1, reconnectTimeWait: 50 });
  const manager = await jetstreamManager(connection);
  for (const name of ["in", "out"]) await manager.streams.add({ name, subjects: [`${name}.>`] });
  const client = manager.jetstream();
  return {
    server,
    input: `nats://${server.address}/in.{partition}`,
    publish: (messages: { key: string; value: string }[]) =>
      Promise.all(messages.map(({ key, value }) => client.publish(`in.${partitionOf(key, partitions)}`, value))),
    /** Each message of a stream, oldest first. */
    async messages(stream: string) {
      const { state } = await manager.streams.info(stream);
      const found = [];
      if (state.messages === 0) return found;
      for await (const message of await (await client.consumers.get(stream)).consume()) {
        if (found.push({ subject: message.subject, ...message.json() }) === state.messages) break;
      }
      return found;
    },
    remove: () => connection.close().then(server.remove),
  };
}

/** The mock's topics have four partitions. Its producer picks one by the key, as any of Kafka's does. */
export async function partitionedKafka() {
  const kafka = await startKafka();
  const producer = new kafkajs.Kafka({ brokers: [kafka.address], logLevel: 0 }).producer({
    createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
  });
  await producer.connect();
  // Unlike a real broker, the mock refuses a member that asks for its assignment after the leader has sent them all.
  const front = await startKafkaFront(kafka);
  front.delayOf = (request) => (request.includes('"refusal":') ? 500 : 0);
  return {
    input: `kafka://${front.address}/in`,
    publish: (messages: { key: string; value: string }[]) => producer.send({ topic: "in", messages }),
    remove: () => Promise.all([producer.disconnect(), front.stop()]).then(kafka.remove),
  };
}
