import type { ExecutionSettings, OperatorMetrics, QueryDescription } from "@millrace/shared";
import { noRows } from "../../columns/batch.ts";
import { UsageError } from "../../errors.ts";
import { isDeclaredTable, isLoadedTable, type SourceNode } from "../../plan/plan.ts";
import { fieldsOfColumns } from "../../query/fields.ts";
import type { SavedBag } from "../../query/synopses/saved-rows.ts";
import type { CutTable } from "../cuts/cut.ts";
import type { LoadedJob } from "../load-job.ts";
import type { RunContext } from "../run-context.ts";
import type { RelationContents, RunQueries } from "../run.ts";
import type { Feed } from "../sources/feeds/feed.ts";
import type { Feeds } from "../wiring/bind-inputs.ts";
import type { Wiring } from "../wiring/wire-operators.ts";
import { Amendments, type Amendment } from "./amendments.ts";
import { DeclaredTable } from "./declared-table.ts";
import type { createNetwork } from "./job-side.ts";
import type { KernelOperator } from "./kernel-operator.ts";
import { yieldsRelation, type BoundQuery } from "./planning/catalog.ts";
import type { PlannedQueries } from "./planning/describe-queries.ts";
import { refuseUnordered } from "./planning/registered-queries.ts";
import { unreadFields } from "./planning/unread-columns.ts";
import type { QueryNetwork } from "./query-network.ts";
import { Roster } from "./roster.ts";
import type { Resumption } from "./saving/restore-plan.ts";
import { checkVersion, holdsQueries, NO_QUERIES, QUERIES_PART, type SavedQueries } from "./saving/saved-queries.ts";

const NO_OPERATORS: readonly KernelOperator[] = [];

/** The queries of one run. What executes them is loaded only once there is one. */
export class QueriesOfRun implements RunQueries {
  /** Those of a `.cql` job. */
  readonly tables: readonly DeclaredTable[];
  private readonly roster: Roster;
  private readonly amendments = new Amendments();
  private network: QueryNetwork | null = null;
  private createNetwork: typeof createNetwork | null = null;
  private wiring: Wiring | null = null;
  private saved = NO_QUERIES;
  private hasEnded = false;
  private onEnd = (): void => {};
  private readonly ended = new Promise<void>((resolve) => (this.onEnd = resolve));

  /** `onFirst` is called when the run gets its first query. */
  constructor(
    private readonly job: LoadedJob,
    private readonly context: RunContext,
    onFirst: () => void,
  ) {
    this.roster = new Roster(job, context, onFirst);
    this.tables = this.sources.filter(isDeclaredTable).map((node) => new DeclaredTable(context, node));
  }

  get planned(): PlannedQueries | null {
    return this.roster.planned;
  }

  /** The same list until the plan changes. */
  get kernelOperators(): readonly KernelOperator[] {
    return this.network?.graph.operators ?? NO_OPERATORS;
  }

  /** Of synopses and queues. */
  get sizeBytes(): number {
    const meter = this.network?.meter;
    return meter ? meter.synopsisBytes + meter.queuedBytes : 0;
  }

  /** Finds what the data directory holds of queries, and loads their code if there are any. */
  async open(): Promise<void> {
    const { durability } = this.context;
    durability.keep<SavedQueries>(QUERIES_PART, {
      save: () => ({ ...NO_QUERIES, ...this.network?.save(), history: this.roster.history, ...this.amendments.save() }),
      restore: (saved) => (this.saved = checkVersion(saved)),
    });
    this.amendments.open(durability, this.saved);
    if (this.planned || holdsQueries(this.saved) || this.amendments.missed.length > 0) await this.load();
  }

  async fillTables(feeds: Feeds): Promise<void> {
    for (const { generators } of this.sources) for (const { load } of generators) await load?.();
    for (const table of this.tables) {
      const isRestored = this.context.durability.keep(`table:${table.node.name}`, table);
      if (!isRestored && isLoadedTable(table.node)) await table.load(feeds.get(table.node) as Feed);
    }
  }

  /** None in a durable run, whose waiting events may come to be read by edited code. */
  unreadFields(stream: SourceNode): readonly number[] {
    const { options, durability } = this.context;
    if (!this.planned || !options.fixedQueries || durability.isDurable) return [];
    return unreadFields(this.planned, this.job.plan, stream);
  }

  checkSettings(settings: ExecutionSettings): void {
    if (this.planned) refuseUnordered(this.planned, settings);
  }

  /** Joins the queries to the job's operators, before any of those runs. */
  attach(wiring: Wiring): void {
    const { roster, saved, context } = this;
    [this.wiring, this.saved] = [wiring, NO_QUERIES];
    const resumed = holdsQueries(saved) ? roster.restore(saved, (query) => this.freshStartOf(query)) : undefined;
    for (const amendment of this.amendments.missed.splice(0)) roster.apply(amendment);
    if (resumed) this.checkSettings(context.settings);
    // A job of nothing but loaded tables has one instant.
    if (this.planned && this.sources.every(isLoadedTable))
      Object.assign(context.clock.addStream(), { first: 0, latest: 0, frontier: Infinity });
    this.followPlan(resumed);
  }

  /** Ends the last stretch of the metrics. */
  record(): void {
    this.network?.record();
  }

  /** The run takes no more steps. */
  end(): void {
    this.hasEnded = true;
    this.onEnd();
  }

  list(): QueryDescription[] {
    return this.roster.queries.map((query) => this.roster.describe(query));
  }

  operators(): OperatorMetrics[] {
    return this.network?.graph.metrics() ?? [];
  }

  async register(text: string): Promise<QueryDescription[]> {
    const { clock, options, durability } = this.context;
    if (options.fixedQueries) throw new UsageError("This run was started with fixed queries");
    await this.load();
    if (durability.isDurable) await this.caughtUp();
    if (this.hasEnded || (this.wiring && clock.hasStopped))
      throw new UsageError("The job's input has ended, so a new query would see nothing");
    const added = await this.amend({ kind: "register", text, startTime: this.roster.nextInstant });
    return added.map((query) => this.roster.describe(query));
  }

  async deregister(name: string): Promise<void> {
    const { isDurable } = this.context.durability;
    if (isDurable) await this.caughtUp();
    const query = this.roster.find(name);
    if (query.node) throw new UsageError(`"${query.name}" is a part of the job's code, so it can't be removed`);
    if (isDurable && this.hasEnded) throw new UsageError("The run has ended, so its queries can't be changed");
    await this.amend({ kind: "deregister", name: query.name, endsAfter: this.network?.graph.rowCountOf(query) ?? 0 });
    if (isDurable) this.followPlan();
  }

  contents(name: string): RelationContents {
    const query = this.roster.find(name);
    if (!yieldsRelation(query.plan)) throw new UsageError(`"${query.name}" yields a stream, which has no current rows`);
    const fields = fieldsOfColumns(query.plan.columns);
    return { fields, rows: this.rootOf(query)?.kernel.contents?.() ?? noRows(fields) };
  }

  /** Every relation query, with the rows of those that are wanted, in no order. */
  copyRelations(isWanted: (name: string) => boolean): CutTable[] {
    const relations = this.roster.queries.filter(({ plan }) => yieldsRelation(plan));
    return relations.map((query) => {
      const { name, plan } = query;
      const pages = isWanted(name) ? [this.rootOf(query)?.kernel.save?.() ?? []].flat() : null;
      return { name, kind: "relation", fields: fieldsOfColumns(plan.columns), pages: pages as SavedBag[] | null };
    });
  }

  private rootOf(query: BoundQuery): KernelOperator | undefined {
    const root = this.planned?.plan.roots.get(query);
    return root && (this.network?.graph.producers.get(root) as KernelOperator | undefined);
  }

  private get sources(): SourceNode[] {
    return this.job.plan.nodes.filter((node) => node.kind === "source");
  }

  private async load(): Promise<void> {
    this.createNetwork = (await import("./job-side.ts")).createNetwork;
  }

  /** During a replay, the job is behind what its outputs have already seen. */
  private caughtUp(): Promise<void> {
    return Promise.race([this.context.durability.replayed, this.ended]);
  }

  private async amend(amendment: Amendment): Promise<BoundQuery[]> {
    const added = this.roster.apply(amendment);
    this.amendments.append(amendment);
    this.followPlan();
    await this.context.durability.sync();
    return added;
  }

  /** The readers of a changed `j.query` may have been told by its predecessor that time is further on. */
  private freshStartOf({ node }: BoundQuery): number {
    const promised = node ? (this.wiring as Wiring).portOf(node).frontier.time : -Infinity;
    return Math.max(this.roster.nextInstant, promised === Infinity ? -Infinity : promised);
  }

  private followPlan(resumed?: Resumption): void {
    const { planned, wiring, context, amendments } = this;
    if (this.network) this.network.followPlan();
    else if (planned && wiring)
      this.network = this.createNetwork?.(context, planned, wiring, amendments, resumed) ?? null;
  }
}
