import { parseBrokerUrl, type BrokerAddress } from "@millrace/shared";
import { CONNECT_TIMEOUT_MS } from "./credentials.ts";
import { untilAborted } from "./waiting.ts";

/** Connects, logs in and leaves, once. Resolves to a line about the server, or rejects with the cause. */
export async function testBroker(url: string): Promise<string> {
  const timeout = AbortSignal.timeout(CONNECT_TIMEOUT_MS);
  try {
    return await untilAborted(describe(parseBrokerUrl(url)), timeout);
  } catch (error) {
    throw timeout.aborted ? new Error(`no answer within ${CONNECT_TIMEOUT_MS / 1000} seconds`) : error;
  }
}

async function describe(address: BrokerAddress): Promise<string> {
  switch (address.kind) {
    case "kafka":
      return (await import("../kafka/kafka-client.ts")).describeKafka(address);
    case "jetstream":
      return (await import("../jetstream/nats-client.ts")).describeNats(address);
    case "mqtt":
      return (await import("../mqtt/mqtt-client.ts")).describeMqtt(address);
  }
}
