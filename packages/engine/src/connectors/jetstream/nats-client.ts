import { hostAndPort, type BrokerAddress } from "@millrace/shared";
import { AckPolicy, DeliverPolicy, JetStreamApiCodes, JetStreamApiError, jetstreamManager } from "@nats-io/jetstream";
import type { JetStreamManager, StoredMsg, StreamInfo } from "@nats-io/jetstream";
import { connect, credsAuthenticator, nanos, nkeyAuthenticator, type NatsConnection } from "@nats-io/transport-node";
import { messageOf } from "../../errors.ts";
import { CONNECT_TIMEOUT_MS, connectionFailure, passwordOf, settingFile, tlsOf } from "../brokers/credentials.ts";
import { SetupError } from "../brokers/reconnecting-source.ts";
import { Puller } from "./pull.ts";

const PING_EVERY_MS = 10_000;
/** The server removes a consumer that nobody has pulled from for this long, as after a crash. */
const CONSUMER_LIFE_MS = 300_000;
const NOT_SET_UP = /authorization|authentication|permissions? violation|tls|jetstream (is )?not enabled/i;

/** A connection, and the stream that stores the address's subject. */
export class NatsStream {
  private constructor(
    readonly connection: NatsConnection,
    readonly manager: JetStreamManager,
    readonly name: string,
    readonly subject: string,
  ) {}

  static async open(address: BrokerAddress): Promise<NatsStream> {
    const { connection, manager } = await connectNats(address);
    try {
      const names = await manager.streams.names(address.topic).next();
      if (names.length === 0) throw new SetupError(`no stream stores the subject ${address.topic}`);
      if (names.length > 1) throw new SetupError(`the subject spans the streams ${names.join(", ")}. Narrow it to one`);
      return new NatsStream(connection, manager, names[0], address.topic);
    } catch (error) {
      await connection.close();
      throw natsFailure(error);
    }
  }

  info(): Promise<StreamInfo> {
    return this.manager.streams.info(this.name);
  }

  /** Null if the stream doesn't have it. */
  async message(query: { seq: number } | { last_by_subj: string }): Promise<StoredMsg | null> {
    try {
      return await this.manager.streams.getMessage(this.name, query);
    } catch (error) {
      if (error instanceof JetStreamApiError && error.code === JetStreamApiCodes.NoMessageFound) return null;
      throw error;
    }
  }

  /** Through a consumer that keeps no position of its own, and so takes no acknowledgements. */
  async pullAfter(sequence: number, headersOnly = false): Promise<Puller> {
    const { name } = await this.manager.consumers.add(this.name, {
      ack_policy: AckPolicy.None,
      deliver_policy: DeliverPolicy.StartSequence,
      opt_start_seq: sequence + 1,
      filter_subject: this.subject,
      headers_only: headersOnly,
      inactive_threshold: nanos(CONSUMER_LIFE_MS),
      mem_storage: true,
    });
    return new Puller(this, await this.manager.jetstream().consumers.get(this.name, name), name);
  }
}

export function natsFailure(error: unknown): Error {
  const failure = connectionFailure(error);
  return NOT_SET_UP.test(messageOf(failure)) ? new SetupError(failure.message) : failure;
}

async function connectNats(address: BrokerAddress): Promise<{ connection: NatsConnection; manager: JetStreamManager }> {
  let connection: NatsConnection | undefined;
  try {
    const [creds, seed, pass] = [settingFile(address, "creds"), settingFile(address, "nkey"), passwordOf(address)];
    connection = await connect({
      name: "millrace",
      servers: address.servers.map(hostAndPort),
      // As in NATS's own tools, a user without a password is a token.
      ...(pass === undefined ? { token: address.settings.token ?? address.user } : { user: address.user, pass }),
      ...(creds !== undefined && { authenticator: credsAuthenticator(Buffer.from(creds)) }),
      ...(seed !== undefined && { authenticator: nkeyAuthenticator(Buffer.from(seed.trim())) }),
      tls: tlsOf(address),
      timeout: CONNECT_TIMEOUT_MS,
      pingInterval: PING_EVERY_MS,
      reconnect: false,
    });
    return { connection, manager: await jetstreamManager(connection) };
  } catch (error) {
    await connection?.close();
    throw natsFailure(error);
  }
}

export async function describeNats(address: BrokerAddress): Promise<string> {
  const { connection } = address.topic === "" ? await connectNats(address) : await NatsStream.open(address);
  const version = connection.info?.version ?? "";
  await connection.close();
  return `NATS ${version} with JetStream`;
}
