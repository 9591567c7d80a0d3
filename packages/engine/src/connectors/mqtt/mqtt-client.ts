import { randomBytes } from "node:crypto";
import type { Socket } from "node:net";
import type { BrokerAddress } from "@millrace/shared";
import { connect, type IClientOptions, type MqttClient } from "mqtt";
import { CONNECT_TIMEOUT_MS, connectionFailure, passwordOf, tlsOf } from "../brokers/credentials.ts";
import { SetupError } from "../brokers/reconnecting-source.ts";

// A CONNACK's codes, in MQTT 3.1.1 and in 5.
const WRONG_VERSION = [1, 132];
const REFUSED = [2, 4, 5, 133, 134, 135, 138, 140];
const KEEP_ALIVE_S = 15;
const GOODBYE_MS = 1000;

export interface MqttConnection {
  readonly client: MqttClient;
  /** The broker had a session of this name. */
  readonly isResumed: boolean;
}

/** Every broker takes an id of up to 23 letters and digits. */
export function newClientId(): string {
  return `millrace${randomBytes(7).toString("hex")}`;
}

/** Tries each server in MQTT 5, then 3.1.1. A resumed session's messages come at once, so `prepare` runs first. */
export async function connectMqtt(
  address: BrokerAddress,
  options: IClientOptions,
  prepare?: (client: MqttClient) => void,
): Promise<MqttConnection> {
  const common: IClientOptions = {
    ...options,
    ...tlsOf(address),
    protocol: address.usesTls ? "mqtts" : "mqtt",
    username: address.user,
    password: passwordOf(address),
    connectTimeout: CONNECT_TIMEOUT_MS,
    keepalive: KEEP_ALIVE_S,
    reconnectPeriod: 0,
  };
  let failure: unknown;
  for (const server of address.servers) {
    for (const protocolVersion of [5, 4] as const) {
      try {
        return await attempt({ ...common, ...server, protocolVersion }, prepare);
      } catch (error) {
        const { code } = error as { code?: number | string };
        if (REFUSED.includes(code as number)) throw new SetupError(`the login failed: ${(error as Error).message}`);
        failure = error;
        // Some old brokers hang up on a version that they don't know.
        if (code !== undefined && !WRONG_VERSION.includes(code as number)) break;
      }
    }
  }
  throw connectionFailure(failure);
}

function attempt(options: IClientOptions, prepare?: (client: MqttClient) => void): Promise<MqttConnection> {
  return new Promise((resolve, reject) => {
    const client = connect(options);
    let isConnected = false;
    const fail = (error: Error): void => {
      if (isConnected) return;
      reject(error);
      client.end(true);
    };
    client.on("error", fail).on("close", () => fail(new Error("the broker closed the connection")));
    client.once("connect", ({ sessionPresent }) => {
      isConnected = true;
      // Or else each small batch of acknowledgements would wait for the one before it.
      (client.stream as Socket).setNoDelay();
      resolve({ client, isResumed: sessionPresent });
    });
    prepare?.(client);
  });
}

/** Leaves in good order if the broker answers, so that the last acknowledgements reach it. */
export async function disconnect(client: MqttClient): Promise<void> {
  const timer = setTimeout(() => client.stream.destroy(), GOODBYE_MS);
  await client.endAsync(!client.connected).finally(() => clearTimeout(timer));
}

export async function describeMqtt(address: BrokerAddress): Promise<string> {
  const { client } = await connectMqtt(address, { clientId: newClientId(), clean: true });
  await disconnect(client);
  return client.options.protocolVersion === 5 ? "MQTT 5" : "MQTT 3.1.1";
}
