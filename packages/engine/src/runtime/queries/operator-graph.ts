import { performance } from "node:perf_hooks";
import type { OperatorMetrics } from "@millrace/shared";
import { recordToJson } from "../../formats/index.ts";
import type { RowFailure } from "../../query/kernel.ts";
import type { RunContext } from "../run-context.ts";
import { Inlet } from "./inlet.ts";
import { KernelOperator } from "./kernel-operator.ts";
import { Newcomers } from "./newcomers.ts";
import { Outlet, type Destination } from "./outlet.ts";
import type { BoundQuery, QueryInput } from "./planning/catalog.ts";
import type { PlannedQueries } from "./planning/describe-queries.ts";
import { language } from "./planning/language.ts";
import type { Vertex } from "./planning/shared-plan.ts";
import type { Producer } from "./producer.ts";
import type { QueryContext } from "./query-context.ts";
import type { QueryOutputs } from "./query-outputs.ts";
import type { Resumption } from "./saving/restore-plan.ts";
import type { SavedInlet, SavedKernel } from "./saving/saved-queries.ts";
import type { Tap } from "./taps.ts";

/** How queries are joined to the rest of a running job. */
export interface JobSide {
  readonly outputs: QueryOutputs;
  /** A scan that is resumed has had a table's present rows. */
  tap(input: QueryInput, isResumed: boolean): Tap;
  destinationOf(query: BoundQuery): Destination;
}

/** The operators of a shared plan: one for each vertex, and an outlet for each query. */
export class OperatorGraph {
  /** In the plan's order. */
  readonly producers = new Map<Vertex, Producer>();
  inlets: readonly Inlet[] = [];
  operators: readonly KernelOperator[] = [];
  outlets: readonly Outlet[] = [];
  private readonly outletsByQuery = new Map<BoundQuery, Outlet>();
  private users = new Map<Vertex, string[]>();
  private readonly newcomers = new Newcomers();

  constructor(
    private readonly context: QueryContext,
    private readonly run: RunContext,
    private readonly planned: PlannedQueries,
    private readonly job: JobSide,
  ) {}

  follow(resumed?: Resumption): void {
    const { producers, outletsByQuery } = this;
    const { plan } = this.planned;
    this.users = plan.users();
    for (const [query, outlet] of outletsByQuery) {
      if (plan.roots.has(query)) continue;
      outlet.close();
      outletsByQuery.delete(query);
    }
    for (const [vertex, producer] of [...producers].reverse()) {
      if (this.users.has(vertex)) continue;
      producer.close(performance.now());
      if (producer instanceof KernelOperator) this.context.meter.synopsisBytes -= producer.synopsis.sizeBytes;
      producers.delete(vertex);
    }
    for (const vertex of plan.vertices)
      if (!producers.has(vertex)) producers.set(vertex, this.producerFor(vertex, resumed));
    for (const [query, root] of plan.roots) {
      if (outletsByQuery.has(query)) continue;
      const onFailure = (failure: RowFailure): void => this.reportFailure(query.name, failure);
      const destination = this.job.destinationOf(query);
      const outlet = new Outlet(this.context, query, producers.get(root) as Producer, destination, onFailure);
      const saved = resumed?.outlets.get(query);
      if (saved) outlet.restore(saved);
      outletsByQuery.set(query, outlet);
    }
    for (const [query, endsAfter] of plan.leaving) this.outletOf(query).endsAfter = endsAfter;
    this.index();
  }

  /** The graph must have followed the plan since the query was added. */
  outletOf(query: BoundQuery): Outlet {
    return this.outletsByQuery.get(query) as Outlet;
  }

  rowCountOf(query: BoundQuery): number {
    return this.outletsByQuery.get(query)?.rowCount ?? 0;
  }

  /** Takes the deregistered queries that have given their last row out of the plan. Says whether there were any. */
  removeLeavers(): boolean {
    const { plan } = this.planned;
    if (plan.leaving.size === 0) return false;
    const done = [...plan.leaving].filter(([query, endsAfter]) => this.rowCountOf(query) >= endsAfter);
    for (const [query] of done) plan.remove(query);
    return done.length > 0;
  }

  /** Says whether the plan has changed. Once the input has ended, operators no longer stop at the same instant. */
  mergeSettled(): boolean {
    if (this.run.clock.hasStopped) this.newcomers.follow([]);
    const twins = this.newcomers.merge();
    if (twins.size > 0) this.planned.plan.replace(twins);
    return twins.size > 0;
  }

  metrics(): OperatorMetrics[] {
    return this.operators.map(({ vertex, totals, rowsOut, inputs, queuedBytes, synopsis }) => ({
      id: vertex.id,
      label: language().labelOf(vertex.node),
      queries: this.users.get(vertex) ?? [],
      rowsIn: totals.rowsIn,
      rowsOut,
      queuedRows: inputs.reduce((sum, { length }) => sum + length, 0),
      queuedBytes,
      peakQueuedBytes: totals.peakQueuedBytes,
      meanLatencyMs: totals.rowsIn === 0 ? 0 : totals.latencySumMs / totals.rowsIn,
      maxLatencyMs: totals.maxLatencyMs,
      synopsisRows: synopsis.rows,
      synopsisBytes: synopsis.sizeBytes,
      busyMs: totals.busyMs,
    }));
  }

  private producerFor(vertex: Vertex, resumed?: Resumption): Producer {
    const { node, inputs } = vertex;
    const saved = resumed?.operators.get(vertex);
    if (node.kind === "scan") {
      const input = this.planned.catalog.inputs.get(node.name) as QueryInput;
      const inlet = new Inlet(this.context, vertex, input, this.job.tap(input, saved !== undefined));
      if (saved) inlet.restore(saved as SavedInlet);
      return inlet;
    }
    const producers = inputs.map((input) => this.producers.get(input) as Producer);
    const operator = new KernelOperator(this.context, vertex, producers, (failure) =>
      this.reportFailure(this.users.get(vertex)?.join(", ") ?? "", failure),
    );
    if (saved) operator.restore(saved as SavedKernel);
    return operator;
  }

  private index(): void {
    const all = [...this.producers.values()];
    this.inlets = all.filter((producer) => producer instanceof Inlet);
    this.operators = all.filter((producer) => producer instanceof KernelOperator);
    this.outlets = [...this.outletsByQuery.values()];
    this.operators.forEach((operator, place) => {
      operator.place = place;
      operator.readers = operator.outputs
        .map(({ consumer }) => consumer)
        .filter((each) => each instanceof KernelOperator);
      operator.outlets = operator.outputs.length - operator.readers.length;
    });
    this.newcomers.follow(all);
  }

  private reportFailure(operator: string, { message, at, time, fields, values }: RowFailure): void {
    const { totals, options } = this.run;
    totals.errors++;
    // With fixed queries, a text that nothing reads isn't decoded, and is empty here whatever the input held.
    const shown = fields.filter((_, place) => !options.fixedQueries || values[place] !== "");
    options.onProblem?.({
      kind: "error",
      operator,
      ts: time,
      message,
      location: this.planned.catalog.locate(at),
      event: recordToJson(shown, Object.fromEntries(fields.map(({ name }, place) => [name, values[place]]))),
    });
  }
}
