import type { BrokerAddress } from "@millrace/shared";
import { JetStreamApiCodes, JetStreamApiError } from "@nats-io/jetstream";
import { Kvm, type KV } from "@nats-io/kv";
import { natsFailure, NatsStream } from "../connectors/jetstream/nats-client.ts";
import { UsageError } from "../errors.ts";
import { checkVersion } from "../storage/storage-error.ts";
import type { Lease, LeaseEntry, LeaseStore } from "./leases.ts";
import type { Candidate } from "./ownership.ts";
import { differenceOf, type Layout } from "./shared-folder.ts";

const VERSION = 1;
const LAYOUT_KEY = "layout";
const CONFLICTS: number[] = [
  JetStreamApiCodes.StreamWrongLastSequence,
  JetStreamApiCodes.StreamWrongLastSequenceUnknown,
];

interface Bucket {
  readonly stream: NatsStream;
  readonly kv: KV;
}

/** A group's leases, in a key-value bucket beside its input. It connects when it is used, and again after a failure. */
export class JetStreamLeases implements LeaseStore {
  private readonly name: string;
  private bucket: Promise<Bucket> | null = null;

  /** `address` has a subject of the input. */
  constructor(
    private readonly address: BrokerAddress,
    private readonly self: Candidate,
  ) {
    this.name = `millrace-${self.group}`;
  }

  /** The client's own list makes a consumer each time. */
  keys(): Promise<string[]> {
    return this.use(async ({ stream }) => {
      const prefix = `$KV.${this.name}.`;
      const { state } = await stream.manager.streams.info(`KV_${this.name}`, { subjects_filter: `${prefix}*.*` });
      return Object.keys(state.subjects ?? {}).map((subject) => subject.slice(prefix.length));
    });
  }

  get(key: string): Promise<LeaseEntry | null> {
    return this.use(async ({ kv }) => {
      const entry = await kv.get(key);
      if (entry === null) return null;
      const lease = entry.operation === "PUT" ? entry.json<Lease>() : { version: VERSION, owner: null, leaseMs: 0 };
      return { lease, revision: entry.revision };
    });
  }

  put(key: string, lease: Lease, expected?: number): Promise<number | null> {
    return this.use(({ kv }) => compareAndSet(kv, key, lease, expected));
  }

  /** The client's own removal would leave a marker for every instance that there ever was. */
  async remove(key: string): Promise<void> {
    const filter = `$KV.${this.name}.${key}`;
    await this.use(({ stream }) => stream.manager.streams.purge(`KV_${this.name}`, { filter }));
  }

  async close(): Promise<void> {
    const { bucket } = this;
    this.bucket = null;
    await bucket?.then(({ stream }) => stream.connection.close()).catch(() => {});
  }

  private async use<Result>(work: (bucket: Bucket) => Promise<Result>): Promise<Result> {
    const bucket = (this.bucket ??= this.open());
    try {
      return await work(await bucket);
    } catch (error) {
      if (this.bucket === bucket) await this.close();
      throw error instanceof UsageError ? error : natsFailure(error);
    }
  }

  private async open(): Promise<Bucket> {
    const { group, layout } = this.self;
    const stream = await NatsStream.open(this.address);
    try {
      // A direct read may come from a replica that is behind.
      const settings = { history: 1, allow_direct: false, replicas: (await stream.info()).config.num_replicas };
      const kv = await new Kvm(stream.manager.jetstream()).create(this.name, settings);
      await compareAndSet(kv, LAYOUT_KEY, { version: VERSION, ...layout }, 0);
      const stored = (await kv.get(LAYOUT_KEY))?.json<Layout & { version: number }>();
      checkVersion(`The bucket ${this.name}`, stored?.version ?? VERSION, VERSION);
      const difference = stored && differenceOf(layout, stored);
      if (difference) throw new UsageError(`Can't join the group "${group}": ${difference}`);
      return { stream, kv };
    } catch (error) {
      await stream.connection.close();
      throw error;
    }
  }
}

async function compareAndSet(kv: KV, key: string, value: object, expected?: number): Promise<number | null> {
  try {
    return await kv.put(key, JSON.stringify(value), { previousSeq: expected });
  } catch (error) {
    if (error instanceof JetStreamApiError && CONFLICTS.includes(error.code)) return null;
    throw error;
  }
}
