import type { IPublishPacket, MqttClient } from "mqtt";
import { connectionFailure } from "../brokers/credentials.ts";
import { Mailbox } from "../brokers/waiting.ts";

// Past either bound the socket is no longer read. The broker's own window covers only QoS 1.
const MAX_MESSAGES = 16_384;
const MAX_BYTES = 8 * 2 ** 20;
/** Given an error, the client goes on to the next packet and sends no PUBACK. */
const NOT_YET = new Error("acknowledged once durable");
const PUBACK = 0x4002_0000;

/** One connection's messages, which are acknowledged only when told. */
export class MqttInbox {
  /** Batches that were taken and aren't yet durable. */
  unacknowledged = 0;
  readonly ended: Promise<void>;
  private readonly mailbox = new Mailbox<IPublishPacket>();
  private sizeBytes = 0;
  private failure: Error | null = null;
  private isClosed = false;
  private readOn: (() => void) | null = null;

  constructor(private readonly client: MqttClient) {
    client.handleMessage = (packet, done) => {
      if (this.isClosed) return done(NOT_YET);
      this.mailbox.put(packet);
      this.sizeBytes += packet.payload.length;
      if (this.mailbox.length < MAX_MESSAGES && this.sizeBytes < MAX_BYTES) done(NOT_YET);
      else this.readOn = () => done(NOT_YET);
    };
    client.on("error", (error) => this.fail(connectionFailure(error)));
    client.on("close", () => this.fail(new Error("the connection was lost")));
    this.ended = new Promise((resolve) => client.once("close", resolve));
  }

  fail(error: Error): void {
    this.failure ??= error;
    this.mailbox.end(this.failure);
  }

  throwIfFailed(): void {
    if (this.failure) throw this.failure;
  }

  /** `payloads` is null if nothing came in time. */
  async take(timeoutMs?: number): Promise<{ payloads: Buffer[] | null; acknowledge?: () => void }> {
    const taken = await this.mailbox.take(timeoutMs);
    this.sizeBytes = 0;
    this.release();
    // What can no longer be acknowledged comes again in the next session.
    const packets = this.failure ? taken.filter(({ qos }) => qos === 0) : taken;
    if (packets.length === 0) return { payloads: null };
    this.unacknowledged++;
    const ids = packets.flatMap(({ qos, messageId }) => (qos === 1 ? (messageId as number) : []));
    // A retained message is an old value, which every new connection would repeat.
    const payloads = packets.filter(({ retain }) => !retain).map(({ payload }) => payload as Buffer);
    return { payloads, acknowledge: () => this.acknowledge(ids) };
  }

  close(): void {
    this.isClosed = true;
    this.release();
  }

  private release(): void {
    const { readOn } = this;
    this.readOn = null;
    readOn?.();
  }

  private acknowledge(ids: readonly number[]): void {
    this.unacknowledged--;
    if (this.isClosed || !this.client.connected || ids.length === 0) return;
    const packets = Buffer.alloc(4 * ids.length);
    ids.forEach((id, at) => packets.writeUInt32BE(PUBACK + id, 4 * at));
    this.client.stream.write(packets);
  }
}
