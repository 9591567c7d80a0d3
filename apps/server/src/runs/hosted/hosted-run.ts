import { encodeCut, startRun, writeCut } from "@millrace/engine";
import type { Durability, EncodedCut, OutputSlice, Run, Wanted } from "@millrace/engine";
import type {
  ExecutionSettings,
  GeneratorChange,
  JobDescription,
  QueryDescription,
  TablePage,
  TableQuery,
} from "@millrace/shared";
import { rmSync } from "node:fs";
import type { RelationRows } from "../../api/result-types.ts";
import type { Page } from "../../api/schemas.ts";
import type { Pulse } from "../../processes/pulse.ts";
import { serveProducers } from "../../producers/serve-producers.ts";
import { ProcessLink } from "../process-link.ts";
import type { RunOrder, RunRequests } from "../protocol.ts";
import type { Latest, TailName } from "../records/latest-records.ts";
import { previewRelation } from "../records/output-preview.ts";
import { contentsOfOutput, writeDeadLetters, writeTables } from "../records/result-copies.ts";
import { noteStart } from "../records/run-course.ts";
import { RunRecords, type SavedRecords } from "../records/run-records.ts";
import { RunFolder } from "../run-folder.ts";
import { BatchSaver, RETAIN_BYTES } from "./batch-saver.ts";
import { FlowReporter } from "./flow-reporter.ts";
import { healthOf } from "./run-health.ts";
import type { ServerLine } from "./server-line.ts";

const REPORT_INTERVAL_MS = 200;
const CHECKPOINT_INTERVAL_MS = 2000;
/** The job process of a server that was killed holds the data directory for a moment longer. */
const LOCK_WAIT_MS = 30_000;

/** A run inside its own process: writes its files, and reports to the server. */
export class HostedRun implements RunRequests {
  readonly link = new ProcessLink((message) => void this.server.send({ kind: "link", message }));
  private readonly folder: RunFolder;
  private readonly run: Run;
  private readonly flows: FlowReporter;
  /** Both are made once the data directory is locked. */
  private records!: RunRecords;
  private saver!: BatchSaver;
  private isDescribed = false;
  private reporting = false;
  private stopping: { willGoOn: boolean } | null = null;

  constructor(
    private readonly order: RunOrder,
    private readonly topology: JobDescription["topology"],
    private readonly server: ServerLine,
    private readonly pulse: Pulse,
  ) {
    this.folder = new RunFolder(order.dir);
    this.flows = new FlowReporter(topology);
    this.run = startRun(order.compiled, {
      ...order.options,
      retainBytes: RETAIN_BYTES,
      lockWaitMs: LOCK_WAIT_MS,
      onPulse: pulse.beat,
      onOpen: (durability) => this.open(durability),
      onOutput: (slices) => this.addOutput(slices),
      onBatch: (record, latencies) => {
        this.records.history.add(record);
        this.records.meter.addBatch(record, latencies);
        this.saver.note(record);
      },
      // With a listener, the run stays up at its memory limit. The next report tells of it.
      onMemoryLimit: () => {},
      onQueries: (record, latencies) => this.records.meter.addQueries(record, latencies),
      onInvocation: (record, latencies) => this.records.meter.addInvocation(record, latencies),
      abortsWanted: () => this.records.aborts.wanted,
      onTransacted: (batch) => this.records.aborts.add(batch),
      onFlow: (flow) => this.flows.note(flow),
      onProblem: (problem) => this.records.addProblem(problem),
    });
    if (order.isPaused) this.run.pause();
    serveProducers(this.run, this.link);
  }

  get started(): Promise<void> {
    return this.run.started;
  }

  /** Resolves once every result is written and reported. Rejects if the job fails. */
  async complete(): Promise<void> {
    const { run, server } = this;
    const ending = Promise.allSettled([run.finished]);
    await run.started.catch(() => run.finished);
    this.records.meter.start();
    this.describe();
    void server.send({ kind: "started" });
    const timers = [
      setInterval(() => void (this.reporting || this.report(false)), REPORT_INTERVAL_MS),
      setInterval(() => this.saver.checkpoint(run.retained), CHECKPOINT_INTERVAL_MS),
      setInterval(() => this.records.latest.write(), CHECKPOINT_INTERVAL_MS),
    ];
    const [outcome] = await ending;
    this.pulse.stop();
    timers.forEach(clearInterval);
    const durability = run.durability();
    const inputEnded = durability ? durability.state === "finished" : !this.stopping;
    await server.send({ kind: "saving", inputEnded });
    this.saver.saveAll(run.retained);
    this.records.latest.write();
    await this.report(true);
    if (outcome.status === "rejected") throw outcome.reason;
    if (durability && !inputEnded && this.stopping?.willGoOn) return;

    for (const { name } of run.describe().outputs.filter(({ isRelation }) => isRelation)) {
      const contents = previewRelation(contentsOfOutput(run, this.topology, name));
      await server.send({ kind: "relation", output: this.records.outputs.positionOf(name), contents });
    }
    await Promise.all([this.records.sync(), this.saveTables()]);
    if (!durability) await writeCut(this.folder.cutPath, await run.cut("all"));
  }

  stop(willGoOn: boolean): void {
    this.stopping = { willGoOn };
    this.run.stop();
  }

  setPaused(isPaused: boolean): void {
    if (isPaused) this.run.pause();
    else this.run.resume();
  }

  retained(save: number | null): number[] {
    if (save !== null) this.saver.saveOne(this.run.retained, save);
    return this.saver.offered(this.run.retained);
  }

  reconfigure(settings: Partial<ExecutionSettings>): ExecutionSettings {
    this.run.reconfigure(settings);
    return this.run.settings;
  }

  async changeGenerator({ stream, ...change }: GeneratorChange & { stream: string }): Promise<void> {
    await this.run.changeGenerator(stream, change);
    await this.report(false);
  }

  async addQuery(text: string): Promise<QueryDescription[]> {
    const added = await this.run.queries.register(text);
    await this.queriesChanged();
    return added;
  }

  async removeQuery(name: string): Promise<void> {
    await this.run.queries.deregister(name);
    await this.queriesChanged();
  }

  relation({ output, page }: { output: string; page: Page }): RelationRows | null {
    if (this.records.outputs.positionOf(output) < 0) return null;
    return previewRelation(contentsOfOutput(this.run, this.topology, output), page);
  }

  latest(tails: TailName[]): Latest {
    return this.records.latest.read(tails);
  }

  browse({ table, query }: { table: string; query: TableQuery }): Promise<TablePage> {
    return this.run.browse(table, query);
  }

  batchBytes(id: number): Uint8Array | null {
    return this.run.retained.serialize(id);
  }

  async cut(wanted: Wanted): Promise<EncodedCut> {
    const cut = await this.run.cut(wanted);
    return new Promise((resolve) => this.pulse.resting(() => resolve(encodeCut(cut))));
  }

  saveTables(): Promise<void> {
    const write = (): Promise<void> => writeTables(this.folder.pathOf("state"), this.run.tables());
    return new Promise((resolve) => this.pulse.resting(() => resolve(write())));
  }

  saveDeadLetters(sink: string): Promise<void> {
    return writeDeadLetters(this.folder.deadLettersPath(sink), this.run.sinks.deadLetters(sink));
  }

  snapshot(): Promise<void> {
    return this.run.snapshot();
  }

  backup(folder: string): Promise<void> {
    return this.run.backup(folder);
  }

  resend({ sink, from, to }: { sink: string; from: number; to: number }): Promise<void> {
    return this.run.sinks.resend(sink, from, to);
  }

  resendDeadLetters(sink: string): Promise<number> {
    return this.run.sinks.resendDeadLetters(sink);
  }

  discardDeadLetters(sink: string): Promise<number> {
    return this.run.sinks.discardDeadLetters(sink);
  }

  /**
   * Goes back to the snapshot that the job resumes from, and joins the snapshots to come. A deploy after a crash opens
   * twice: first for the old code to work through its log.
   */
  private open(durability: Durability): void {
    let saved: SavedRecords | undefined;
    durability.keep<SavedRecords>("server:records", {
      save: () => this.records.save(),
      restore: (state) => (saved = state),
    });
    durability.beforeSnapshot(async () => {
      await Promise.all([this.records.sync(), this.report(false).then(() => this.server.sync())]);
    });
    // Queries may have come and gone in the log.
    if (durability.isResumed) void durability.replayed.then(() => this.isDescribed && this.describe());
    this.records = new RunRecords(this.order, this.run, saved);
    noteStart(this.folder, this.order, durability.isResumed);
    const mark = this.records.mark();
    this.saver = new BatchSaver(this.folder, mark.batch, this.order.origin, (record) =>
      this.records.history.include(record),
    );
    rmSync(this.folder.pathOf("state"), { force: true });
    this.folder.removeDrafts();
    void this.server.send({ kind: "opened", mark });
  }

  private addOutput(slices: readonly OutputSlice[]): void {
    // A query's first rows can come before its registration has been confirmed.
    const isStale = !this.isDescribed || slices.some(({ output }) => this.records.outputs.positionOf(output) < 0);
    if (isStale && this.run.durability()?.state !== "opening") this.describe();
    this.pulse.resting(() => this.records.addOutput(slices));
  }

  private describe(): void {
    const description = this.run.describe();
    const outputs = this.records.outputs.follow(description.outputs);
    this.isDescribed = true;
    void this.server.send({ kind: "described", description: { ...description, outputs } });
  }

  private async queriesChanged(): Promise<void> {
    this.describe();
    await this.report(true);
    // A replay would not tell a query that was removed and added again from one that stayed.
    if (this.run.durability()?.state === "running") await this.run.snapshot();
  }

  private async report(withQueries: boolean): Promise<void> {
    const { run } = this;
    const health = healthOf(run, this.records.outputLog.isCut);
    const state = { totals: run.totals(), progress: run.progress(), settings: run.settings, health };
    this.reporting = true;
    await this.server.send({
      kind: "report",
      report: { ...state, flow: this.flows.take(run), ...this.records.takeNews(run, withQueries) },
    });
    this.reporting = false;
  }
}
