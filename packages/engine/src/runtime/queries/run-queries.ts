import type { ExecutionSettings, OperatorMetrics, QueryDescription } from "@millrace/shared";
import { noRows } from "../../columns/batch.ts";
import { typeName } from "../../columns/field.ts";
import { UsageError } from "../../errors.ts";
import { isDeclaredTable, isLoadedTable, type SourceNode } from "../../plan/plan.ts";
import { fieldsOfColumns } from "../../query/fields.ts";
import type { Feeds } from "../bind-inputs.ts";
import type { LoadedJob } from "../load-job.ts";
import { unknownName } from "../parameters.ts";
import type { RunContext } from "../run-context.ts";
import type { RelationContents, RunQueries } from "../run-options.ts";
import type { Feed } from "../sources/feed.ts";
import type { Wiring } from "../wire-operators.ts";
import { DeclaredTable } from "./declared-table.ts";
import type { KernelOperator } from "./kernel-operator.ts";
import { isSameName, yieldsRelation, type BoundQuery } from "./planning/catalog.ts";
import { planQueries, type PlannedQueries } from "./planning/describe-queries.ts";
import { bindEmbeddedQueries } from "./planning/embedded-queries.ts";
import { compileRegistered, refuseUnordered } from "./planning/registered-queries.ts";
import { JOB_START, SharedPlan } from "./planning/shared-plan.ts";
import { unreadFields } from "./planning/unread-columns.ts";
import type { QueryNetwork } from "./query-network.ts";

/** The queries of one run. What executes them is loaded only once there is one. */
export class QueriesOfRun implements RunQueries {
  planned: PlannedQueries | null;
  hasEnded = false;
  /** Those of a `.cql` job. */
  readonly tables: readonly DeclaredTable[];
  private network: QueryNetwork | null = null;
  private makeNetwork: ((planned: PlannedQueries, wiring: Wiring) => QueryNetwork) | null = null;
  private wiring: Wiring | null = null;
  private readonly startTimes = new WeakMap<BoundQuery, number>();

  /** `onFirst` is called when the run gets its first query. */
  constructor(
    private readonly job: LoadedJob,
    private readonly context: RunContext,
    private readonly onFirst: () => void,
  ) {
    this.planned = planQueries(job);
    this.tables = this.sources.filter(isDeclaredTable).map((node) => new DeclaredTable(context, node));
    if (this.planned) onFirst();
  }

  /** Of synopses and queues. */
  get sizeBytes(): number {
    const meter = this.network?.meter;
    return meter ? meter.synopsisBytes + meter.queuedBytes : 0;
  }

  async load(): Promise<void> {
    const { createNetwork } = await import("./job-side.ts");
    this.makeNetwork = (planned, wiring) => createNetwork(this.context, planned, wiring);
  }

  async fillTables(feeds: Feeds): Promise<void> {
    for (const { generators } of this.sources) for (const { load } of generators) await load?.();
    for (const table of this.tables) if (isLoadedTable(table.node)) await table.load(feeds.get(table.node) as Feed);
  }

  unreadFields(stream: SourceNode): readonly number[] {
    return this.planned && this.context.options.fixedQueries ? unreadFields(this.planned, this.job.plan, stream) : [];
  }

  checkSettings(settings: ExecutionSettings): void {
    if (this.planned) refuseUnordered(this.planned, settings);
  }

  /** Joins the queries to the job's operators, before any of those runs. */
  attach(wiring: Wiring): void {
    this.wiring = wiring;
    // A job of nothing but loaded tables has one instant.
    if (this.planned && this.sources.every(isLoadedTable))
      Object.assign(this.context.clock.addStream(), { first: 0, latest: 0, frontier: Infinity });
    this.followPlan();
  }

  /** Ends the last stretch of the metrics. */
  record(): void {
    this.network?.record();
  }

  list(): QueryDescription[] {
    return this.queries.map((query) => this.describe(query));
  }

  operators(): OperatorMetrics[] {
    return this.network?.graph.metrics() ?? [];
  }

  async register(text: string): Promise<QueryDescription[]> {
    const { clock, options } = this.context;
    if (options.fixedQueries) throw new UsageError("This run was started with fixed queries");
    await this.load();
    if (this.hasEnded || (this.wiring && clock.hasStopped))
      throw new UsageError("The job's input has ended, so a new query would see nothing");
    const planned = this.planned ?? { catalog: bindEmbeddedQueries(this.job).catalog, plan: new SharedPlan([]) };
    const added = compileRegistered(planned, text, this.job.plan, this.context.settings);
    const startTime = clock.latest === -Infinity ? JOB_START : clock.latest + 1;
    for (const query of added) {
      planned.plan.add(query, startTime);
      if (startTime !== JOB_START) this.startTimes.set(query, startTime);
    }
    if (this.planned === null) this.onFirst();
    this.planned = planned;
    this.followPlan();
    return added.map((query) => this.describe(query));
  }

  deregister(name: string): void {
    const query = this.find(name);
    if (query.node) throw new UsageError(`"${query.name}" is a part of the job's code, so it can't be removed`);
    const { plan, catalog } = this.planned as PlannedQueries;
    plan.remove(query);
    catalog.views = catalog.views.filter((view) => !isSameName(view.name, name));
    this.followPlan();
  }

  contents(name: string): RelationContents {
    const query = this.find(name);
    if (!yieldsRelation(query.plan)) throw new UsageError(`"${query.name}" yields a stream, which has no current rows`);
    const fields = fieldsOfColumns(query.plan.columns);
    const root = this.planned?.plan.roots.get(query);
    const operator = root && (this.network?.graph.producers.get(root) as KernelOperator | undefined);
    return { fields, rows: operator?.kernel.contents?.() ?? noRows(fields) };
  }

  private get sources(): SourceNode[] {
    return this.job.plan.nodes.filter((node) => node.kind === "source");
  }

  private get queries(): BoundQuery[] {
    return [...(this.planned?.plan.roots.keys() ?? [])];
  }

  private followPlan(): void {
    const { planned, wiring, makeNetwork } = this;
    if (this.network) this.network.followPlan();
    else if (planned && wiring && makeNetwork) this.network = makeNetwork(planned, wiring);
  }

  private find(name: string): BoundQuery {
    const { queries } = this;
    const query = queries.find((each) => each.name === name) ?? queries.find((each) => isSameName(each.name, name));
    if (query) return query;
    throw unknownName(
      "query",
      name,
      queries.map((each) => each.name),
    );
  }

  private describe(query: BoundQuery): QueryDescription {
    const { name, fields, plan, text, node } = query;
    return {
      name,
      columns: fields.map((field) => ({ name: field.name, type: typeName(field.type) })),
      isRelation: yieldsRelation(plan),
      text,
      startTime: this.startTimes.get(query) ?? null,
      isRemovable: node === null,
    };
  }
}
