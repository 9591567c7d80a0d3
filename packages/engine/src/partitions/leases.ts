/**
 * Ownership by leases in a store that can compare and set. Each instance writes `member.ID` and its own `lease.N` at
 * every step. An entry has expired for an instance that has itself seen it unchanged for its duration, so no two clocks
 * are ever compared. All work out the same spread from what they see, and where they don't yet, the store lets one win.
 */
import { checkVersion } from "../storage/storage-error.ts";
import { Holdings, type Candidate, type Membership, type Owner } from "./ownership.ts";
import { spread } from "./spread.ts";

const VERSION = 1;
const MEMBER = "member.";

/** Stored, for a member and a partition alike. */
export interface Lease {
  readonly version: number;
  /** Null once it is given back. */
  readonly owner: string | null;
  readonly leaseMs: number;
}

export interface LeaseEntry {
  readonly lease: Lease;
  /** Rises with every write to the store. */
  readonly revision: number;
}

export interface LeaseStore {
  keys(): Promise<string[]>;
  get(key: string): Promise<LeaseEntry | null>;
  /** Gives the new revision, or null if the key's isn't the expected one. 0 expects no entry. */
  put(key: string, lease: Lease, expected?: number): Promise<number | null>;
  remove(key: string): Promise<void>;
  close(): Promise<void>;
}

interface Seen extends LeaseEntry {
  readonly sinceMs: number;
}

export class LeaseMembership implements Membership {
  private readonly holdings: Holdings;
  private seen = new Map<string, Seen>();
  private isRetired = false;

  constructor(
    private readonly store: LeaseStore,
    private readonly self: Candidate,
    owner: Owner,
    private readonly nowMs: () => number = () => performance.now(),
  ) {
    this.holdings = new Holdings(owner);
  }

  get isIdle(): boolean {
    return this.holdings.partitions.length === 0;
  }

  retire(): void {
    this.isRetired = true;
    this.holdings.keepOnly([]);
  }

  async step(): Promise<void> {
    try {
      const { store, self } = this;
      await (this.isRetired ? store.remove(MEMBER + self.id) : store.put(MEMBER + self.id, this.leaseFor(self.id)));
      const live = await this.look();
      await all(this.holdings.partitions.map((partition) => this.renew(partition)));
      await this.rebalance(live);
    } catch (error) {
      // The others may have been just as unable to renew.
      this.seen.clear();
      throw error;
    }
  }

  async leave(): Promise<void> {
    await this.store.remove(MEMBER + this.self.id).catch(() => {});
    await this.store.close();
  }

  /** The owner of each key that has one, and hasn't expired. */
  private async look(): Promise<Map<string, string>> {
    const askedAtMs = this.nowMs();
    const keys = await this.store.keys();
    const entries = await Promise.all(keys.map((key) => this.store.get(key)));
    const [before, live] = [this.seen, new Map<string, string>()];
    this.seen = new Map();
    for (const [at, key] of keys.entries()) {
      const entry = entries[at];
      if (entry === null) continue;
      const { lease, revision } = entry;
      checkVersion(`The broker's entry ${key}`, lease.version, VERSION);
      const earlier = before.get(key);
      const sinceMs = earlier?.revision === revision ? earlier.sinceMs : this.nowMs();
      this.seen.set(key, { ...entry, sinceMs });
      if (lease.owner !== null && askedAtMs - sinceMs < lease.leaseMs) live.set(key, lease.owner);
      else if (key.startsWith(MEMBER)) await this.store.remove(key);
    }
    return live;
  }

  private async renew(partition: number): Promise<void> {
    const { id } = this.self;
    const entry = this.seen.get(keyOf(partition));
    const isDone = this.holdings.stopped.includes(partition);
    const isRenewed =
      entry?.lease.owner === id &&
      (await this.store.put(keyOf(partition), this.leaseFor(isDone ? null : id), entry.revision)) !== null;
    if (isDone || !isRenewed) this.holdings.remove(partition);
  }

  private async rebalance(live: ReadonlyMap<string, string>): Promise<void> {
    const { holdings, self } = this;
    const partitions = Array.from({ length: self.layout.partitions }, (_, partition) => partition);
    const ids = new Set([self.id, ...[...live].filter(([key]) => key.startsWith(MEMBER)).map(([, id]) => id)]);
    const members = [...ids].map((id) => ({ id, owned: partitions.filter((each) => live.get(keyOf(each)) === id) }));
    const wanted = this.isRetired ? [] : (spread(partitions.length, members).get(self.id) as number[]);
    holdings.keepOnly(wanted);
    // A lease may be its own without its knowing, if the answer to a write was lost.
    const isFree = (partition: number): boolean => (live.get(keyOf(partition)) ?? self.id) === self.id;
    await all(wanted.filter((each) => !holdings.has(each) && isFree(each)).map((each) => this.acquire(each)));
  }

  private async acquire(partition: number): Promise<void> {
    const { store, self } = this;
    const key = keyOf(partition);
    const fence = await store.put(key, this.leaseFor(self.id), this.seen.get(key)?.revision ?? 0);
    const isCurrent = async (): Promise<boolean> => (await store.get(key).catch(() => null))?.lease.owner === self.id;
    if (fence !== null) this.holdings.start({ partition, fence, isCurrent });
  }

  private leaseFor(owner: string | null): Lease {
    return { version: VERSION, owner, leaseMs: this.self.leaseMs };
  }
}

function keyOf(partition: number): string {
  return `lease.${partition}`;
}

/** Leaves nothing under way for the next step to meet. */
async function all(tasks: Promise<void>[]): Promise<void> {
  for (const outcome of await Promise.allSettled(tasks)) if (outcome.status === "rejected") throw outcome.reason;
}
