import type { BatchGraph, GraphTransaction, GraphVertex, NamedTransaction } from "@millrace/shared";
import type { CompiledJob } from "../../compiler/compile-job.ts";
import type { GroupPlan, JobPlan } from "../../plan/plan.ts";
import { keyToJson } from "../../state/keys.ts";
import { deserializeBatch, type RetainedBatch } from "../../transactions/retention/retained-batch.ts";
import { timeOf } from "../../transactions/transaction-batch.ts";
import { inspectBatch } from "../inspection/inspect-batch.ts";
import type { TypedValues } from "../parameters.ts";
import { idOf } from "./transacted.ts";

export interface BuiltJob {
  readonly compiled: CompiledJob;
  readonly params: TypedValues | undefined;
  readonly plan: JobPlan;
}

/** A retained batch, which is run again only once its operations are asked for. */
export class OpenedBatch {
  readonly group: GroupPlan;
  private readonly retained: RetainedBatch;
  private rebuilt?: { graph: BatchGraph; operations: GraphVertex[][] };

  /** `id` is null for a batch of a replay. */
  constructor(
    private readonly job: BuiltJob,
    private readonly bytes: Uint8Array,
    readonly id: number | null,
  ) {
    this.retained = deserializeBatch(bytes);
    this.group = job.plan.groups[this.retained.group];
  }

  get length(): number {
    return this.retained.batch.length;
  }

  timeOf(transaction: number): number {
    return timeOf(this.retained.batch, transaction);
  }

  touches(table: string, key: string): boolean {
    const images = this.retained.images[this.group.tables.findIndex(({ name }) => name === table)] as
      RetainedBatch["images"][number] | undefined;
    return images?.some((image) => keyToJson(image.key) === key) ?? false;
  }

  /** −1 if the batch has no such transaction. */
  indexOf({ id, ts }: Pick<NamedTransaction, "id" | "ts">): number {
    for (let at = 0; at < this.length; at++) {
      const isNamed = this.timeOf(at) === ts && idOf(this.group, this.retained.batch, at) === id;
      if (isNamed && !this.isCalledOff(at)) return at;
    }
    return -1;
  }

  /** The index that follows the batch's first `count` real transactions. */
  indexAfter(count: number): number {
    let at = 0;
    for (let left = count; left > 0 && at < this.length; at++) if (!this.isCalledOff(at)) left--;
    return at;
  }

  outcomeOf(transaction: number): Pick<GraphTransaction, "committed" | "reason" | "data"> {
    const { committed, reason, data } = this.rebuild().graph.transactions[transaction];
    return { committed, reason, data };
  }

  nameOf(transaction: number): NamedTransaction {
    const { operator, ts, event } = this.rebuild().graph.transactions[transaction];
    return { id: idOf(this.group, this.retained.batch, transaction), ts, batch: this.id, operator, event };
  }

  operationsOf(transaction: number): readonly GraphVertex[] {
    return this.rebuild().operations[transaction];
  }

  /** A batch takes in an expiry on a guess. If its row is no longer due it is no transaction, and has no number. */
  private isCalledOff(transaction: number): boolean {
    const { expired } = this.group.members[this.retained.batch.member[transaction]];
    return expired !== null && this.operationsOf(transaction).at(0)?.state === "failed";
  }

  private rebuild(): NonNullable<OpenedBatch["rebuilt"]> {
    if (this.rebuilt) return this.rebuilt;
    const graph = inspectBatch(this.job.compiled, this.job.params, this.bytes);
    const operations = graph.transactions.map((): GraphVertex[] => []);
    for (const vertex of graph.vertices) operations[vertex.transaction].push(vertex);
    return (this.rebuilt = { graph, operations });
  }
}
