import type { Layout } from "./shared-folder.ts";

/** The broker's word that an instance owns a partition. */
export interface Grant {
  readonly partition: number;
  /** Higher than that of any earlier grant: a lease's revision, or a consumer group's generation. */
  readonly fence: number;
  /** Asks the broker now. False too if it can't be reached. */
  readonly isCurrent: () => Promise<boolean>;
}

/** Runs the partitions that it is granted. */
export interface Owner {
  start(grant: Grant): void;
  /** Resolves once the partition has stopped in good order. The grant lasts until then. */
  handOver(partition: number): Promise<void>;
  /** Another may own it already, so it ends at once. */
  drop(partition: number): void;
}

/** An instance, as the others know it. */
export interface Candidate {
  readonly id: string;
  readonly group: string;
  readonly layout: Layout;
  readonly leaseMs: number;
}

/** An instance's place in its group. */
export interface Membership {
  /** Keeps its grants alive, and gains and gives up partitions. After any throw but a UsageError it may be called again. */
  step(): Promise<void>;
  /** From now on, steps hand all partitions over and take none. */
  retire(): void;
  /** It has no grant. */
  readonly isIdle: boolean;
  /** Tells the group if it can, and disconnects. */
  leave(): Promise<void>;
}

/** What an instance has been granted, and is yet to give back. */
export class Holdings {
  private readonly states = new Map<number, { state: "running" | "stopping" | "stopped" }>();

  constructor(private readonly owner: Owner) {}

  get partitions(): number[] {
    return [...this.states.keys()];
  }

  get stopping(): number[] {
    return this.partitions.filter((partition) => this.states.get(partition)?.state === "stopping");
  }

  /** Those that have been handed over, so that another may have them. */
  get stopped(): number[] {
    return this.partitions.filter((partition) => this.states.get(partition)?.state === "stopped");
  }

  has(partition: number): boolean {
    return this.states.has(partition);
  }

  start(grant: Grant): void {
    this.states.set(grant.partition, { state: "running" });
    this.owner.start(grant);
  }

  /** Starts to hand over all others. */
  keepOnly(partitions: readonly number[]): void {
    for (const [partition, held] of this.states) {
      if (held.state !== "running" || partitions.includes(partition)) continue;
      held.state = "stopping";
      void this.owner.handOver(partition).then(() => (held.state = "stopped"));
    }
  }

  remove(partition: number): void {
    if (this.states.get(partition)?.state !== "stopped") this.owner.drop(partition);
    this.states.delete(partition);
  }
}
