import type { BatchGraph, BatchSummary, BatchTrace, GraphPart, PartRequest } from "@millrace/shared";
import type { CompiledJob } from "../../compiler/compile-job.ts";
import type { TransactionError } from "../../transactions/committer.ts";
import { describeGraph } from "../../transactions/retention/describe-graph.ts";
import { GraphIndex } from "../../transactions/retention/graph-index.ts";
import { KeyIndex } from "../../transactions/retention/key-index.ts";
import { deserializeBatch, type RetainedBatch } from "../../transactions/retention/retained-batch.ts";
import { selectPart, type IndexedGraph } from "../../transactions/retention/select-part.ts";
import { summarizeBatch } from "../../transactions/retention/summarize-batch.ts";
import { describeTrace } from "../../transactions/tracing/describe-trace.ts";
import { allocateTrace } from "../../transactions/tracing/trace-log.ts";
import type { TypedValues } from "../parameters.ts";
import { recordReplay, type Replay, type ReplayOptions } from "./record-replay.ts";
import { restoreBatch, settleGraph } from "./restore-batch.ts";

/** A retained batch whose graph has been rebuilt, by running it again from its before-images with the job's code. */
export class InspectedBatch {
  readonly summary: BatchSummary;
  private readonly retained: RetainedBatch;
  private readonly graph: IndexedGraph;

  constructor(
    private readonly compiled: CompiledJob,
    private readonly params: TypedValues,
    serialized: Uint8Array,
  ) {
    const errors: TransactionError[] = [];
    this.retained = deserializeBatch(serialized);
    const restored = restoreBatch(compiled, params, this.retained, { onError: (error) => errors.push(error) });
    const settled = settleGraph(restored);
    const index = new GraphIndex(settled);
    this.graph = { settled, index, keys: new KeyIndex(settled, index) };
    const thrown = errors.map(({ transaction, failure, declaredAt }) => ({
      transaction,
      reason: failure.reason,
      location: restored.job.module.locate(failure.stack) ?? declaredAt,
    }));
    this.summary = { batch: restored.id, ...summarizeBatch(this.graph, thrown) };
  }

  whole(): BatchGraph {
    const { settled, index } = this.graph;
    return { batch: this.summary.batch, statistics: this.summary.statistics, ...describeGraph(settled, index) };
  }

  part(request: PartRequest): GraphPart {
    return selectPart(this.graph, request);
  }

  /** Executes the batch once more, under any strategy, and records it. */
  async replay(options: ReplayOptions): Promise<{ trace: BatchTrace } & Omit<Replay, "recording">> {
    const { recording, ...outcome } = await this.execute(options, true);
    const settings = { strategy: options.strategy, threads: threadsFor(options) };
    return { trace: { ...settings, ...describeTrace(this.graph, recording) }, ...outcome };
  }

  /** The milliseconds that a replay takes, for measuring what tracing adds. */
  async timeReplay(options: ReplayOptions, isTraced: boolean): Promise<number> {
    return (await this.execute(options, isTraced)).result.durationMs;
  }

  private execute(options: ReplayOptions, isTraced: boolean): Promise<Replay> {
    const { compiled, params, retained, graph } = this;
    const trace = isTraced ? allocateTrace(retained.batch.length, graph.settled.run.precedence.count) : undefined;
    return recordReplay({ compiled, params }, retained, trace, { ...options, threads: threadsFor(options) });
  }
}

function threadsFor({ strategy, threads }: ReplayOptions): number {
  return strategy === "serial" ? 1 : threads;
}

export function inspectBatch(
  compiled: CompiledJob,
  params: TypedValues | undefined,
  serialized: Uint8Array,
): BatchGraph {
  return new InspectedBatch(compiled, params ?? {}, serialized).whole();
}
