import { UsageError } from "../errors.ts";
import { partitionOf } from "../plan/partition-of.ts";
import type { JobPlan } from "../plan/plan.ts";
import type { Durability } from "./durability/durability.ts";

/** The one partition to which a run is restricted. */
export class OwnPartition {
  private constructor(
    readonly number: number,
    private readonly count: number,
  ) {}

  /** Null for a run over all events. */
  static of({ name, partitions }: JobPlan, partition: number | undefined): OwnPartition | null {
    if (partition === undefined) return null;
    if (partitions === undefined)
      throw new UsageError(`The job "${name}" has no partitions: declare them, as in job(name, { partitions: 8 }, …)`);
    if (Number.isInteger(partition) && partition >= 0 && partition < partitions)
      return new OwnPartition(partition, partitions);
    throw new UsageError(
      `The job "${name}" has the partitions 0 to ${partitions - 1}, and ${partition} is none of them`,
    );
  }

  /** The partition of a value from a partition column. */
  place(value: unknown): number {
    return partitionOf(value as string | number | bigint, this.count);
  }

  has(value: unknown): boolean {
    return this.place(value) === this.number;
  }
}

/** Makes a partitioned job's data directory remember whose state it holds, and refuse any other run. */
export function keepPartition(durability: Durability, own: OwnPartition | null): void {
  const partition = own?.number ?? null;
  const describe = (number: number | null): string => (number === null ? "all partitions" : `partition ${number}`);
  durability.keep<{ partition: number | null }>("partition", {
    save: () => ({ partition }),
    restore(saved) {
      if (saved.partition === partition) return;
      throw new UsageError(
        `The data directory holds the state of ${describe(saved.partition)}, and this run is of ${describe(partition)}: use another data directory`,
      );
    },
  });
}
