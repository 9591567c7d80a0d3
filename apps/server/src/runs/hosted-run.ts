import { createOutputEncoder, startRun, type RelationContents, type Run } from "@millrace/engine";
import type { ExecutionSettings, JobDescription, QueryDescription } from "@millrace/shared";
import { renameSync } from "node:fs";
import type { Page } from "../api/schemas.ts";
import type { RelationRows } from "../api/types.ts";
import { ResultFile, writeState } from "../result-file.ts";
import { BatchHistory } from "./batch-history.ts";
import { BatchSaver, RETAIN_BYTES } from "./batch-saver.ts";
import { OutputPreview, previewRelation } from "./output-preview.ts";
import { ProblemPreview } from "./problem-preview.ts";
import { ProcessLink } from "./process-link.ts";
import type { FromRun, RunOrder, RunRequests } from "./protocol.ts";
import { RunFolder } from "./run-folder.ts";
import { Sampler } from "./sampler.ts";

const REPORT_INTERVAL_MS = 200;
const CHECKPOINT_INTERVAL_MS = 2000;

/** A run inside its own process: writes its files, and reports to the server. */
export class HostedRun implements RunRequests {
  readonly link = new ProcessLink((message) => void this.send({ kind: "link", message }));
  private readonly folder: RunFolder;
  private readonly history = new BatchHistory();
  private readonly saver: BatchSaver;
  private readonly outputs = new OutputPreview();
  private readonly sampler = new Sampler();
  private readonly problems = new ProblemPreview();
  private readonly outputFile: ResultFile;
  private readonly problemFile: ResultFile;
  private readonly run: Run;
  private readonly topology: JobDescription["topology"];
  private reporting = false;
  private registering = 0;

  constructor(
    { compiled, dir, ...options }: RunOrder,
    description: JobDescription,
    private readonly send: (message: FromRun) => Promise<void>,
  ) {
    const encode = createOutputEncoder();
    this.folder = new RunFolder(dir);
    this.saver = new BatchSaver(this.folder, (record) => this.history.include(record));
    this.topology = description.topology;
    this.outputs.follow(description.outputs);
    this.outputFile = ResultFile.open(this.folder.pathOf("output"));
    this.problemFile = ResultFile.open(this.folder.pathOf("problems"));
    this.run = startRun(compiled, {
      ...options,
      retainBytes: RETAIN_BYTES,
      onOutput: (slices) => {
        this.outputFile.write(encode(slices));
        for (const slice of slices) {
          // A new query's first rows can come before its registration has been confirmed.
          if (this.registering > 0 && this.outputs.positionOf(slice.output) < 0) this.describe();
          this.outputs.add(slice);
        }
      },
      onBatch: (record) => {
        this.history.add(record);
        this.saver.note(record);
      },
      onQueries: (record) => this.sampler.note(record),
      onProblem: (problem) => {
        this.problemFile.append(`${JSON.stringify(problem)}\n`);
        this.problems.add(problem);
      },
    });
  }

  /** Resolves once every result is written and reported. Rejects if the job fails. */
  async complete(): Promise<void> {
    const timers = [
      setInterval(() => void (this.reporting || this.report(false)), REPORT_INTERVAL_MS),
      setInterval(() => this.saver.checkpoint(this.run.retained), CHECKPOINT_INTERVAL_MS),
    ];
    const [outcome] = await Promise.allSettled([this.run.finished]);
    timers.forEach(clearInterval);
    await this.send({ kind: "saving" });
    this.saver.saveAll(this.run.retained);
    await this.report(true);
    if (outcome.status === "rejected") throw outcome.reason;

    await this.sendRelations();
    this.outputFile.finish();
    this.problemFile.finish();
    const statePath = this.folder.pathOf("state");
    writeState(ResultFile.open(`${statePath}.part`), this.run.tables());
    renameSync(`${statePath}.part`, statePath);
  }

  stop(): void {
    this.run.stop();
  }

  retained(save: number | null): number[] {
    if (save !== null) this.saver.saveOne(this.run.retained, save);
    return this.saver.offered(this.run.retained);
  }

  reconfigure(settings: Partial<ExecutionSettings>): ExecutionSettings {
    this.run.reconfigure(settings);
    return this.run.settings;
  }

  async addQuery(text: string): Promise<QueryDescription[]> {
    this.registering++;
    const added = await this.run.queries.register(text).finally(() => this.registering--);
    this.describe();
    await this.report(true);
    return added;
  }

  async removeQuery(name: string): Promise<void> {
    await this.run.queries.deregister(name);
    this.describe();
    await this.report(true);
  }

  relation({ output, page }: { output: string; page: Page }): RelationRows | null {
    return this.outputs.positionOf(output) < 0 ? null : previewRelation(this.contentsOf(output), page);
  }

  private describe(): void {
    const description = this.run.describe();
    const outputs = this.outputs.follow(description.outputs);
    void this.send({ kind: "described", description: { ...description, outputs } });
  }

  /** In a TypeScript job, an output needn't have the name of the query that feeds it. */
  private contentsOf(output: string): RelationContents {
    const { nodes, edges } = this.topology;
    const end = nodes.find(({ kind, label }) => kind === "output" && label === output);
    const feeder = nodes.find(({ id }) => edges.some(({ from, to }) => from === id && to === end?.id));
    return this.run.queries.contents(feeder?.kind === "query" ? feeder.label : output);
  }

  private async sendRelations(): Promise<void> {
    for (const { name } of this.run.describe().outputs.filter(({ isRelation }) => isRelation)) {
      const contents = previewRelation(this.contentsOf(name));
      await this.send({ kind: "relation", output: this.outputs.positionOf(name), contents });
    }
  }

  private async report(withQueries: boolean): Promise<void> {
    const { run } = this;
    this.problemFile.flush();
    const state = { totals: run.totals(), progress: run.progress(), settings: run.settings };
    const news = { ...this.history.take(), outputs: this.outputs.take(), problems: this.problems.take() };
    this.reporting = true;
    await this.send({ kind: "report", report: { ...state, ...news, ...this.sampler.take(run, withQueries) } });
    this.reporting = false;
  }
}
