import { createOutputEncoder, startRun, type Run } from "@millrace/engine";
import type { JobDescription } from "@millrace/shared";
import { renameSync } from "node:fs";
import { ResultFile, writeState } from "../result-file.ts";
import { BatchHistory } from "./batch-history.ts";
import { BatchSaver, RETAIN_BYTES } from "./batch-saver.ts";
import { OutputPreview, ProblemPreview } from "./previews.ts";
import type { FromRun, RunOrder, ToRun } from "./protocol.ts";
import { RunFolder } from "./run-folder.ts";

const REPORT_INTERVAL_MS = 200;
const CHECKPOINT_INTERVAL_MS = 2000;

/** A run inside its own process: writes its files, and reports to the server. */
export class HostedRun {
  private readonly folder: RunFolder;
  private readonly history = new BatchHistory();
  private readonly saver: BatchSaver;
  private readonly outputs: OutputPreview;
  private readonly problems = new ProblemPreview();
  private readonly outputFile: ResultFile;
  private readonly problemFile: ResultFile;
  private readonly run: Run;
  private reporting = false;

  constructor(
    { compiled, dir, ...options }: RunOrder,
    description: JobDescription,
    private readonly send: (message: FromRun) => Promise<void>,
  ) {
    const encode = createOutputEncoder();
    this.folder = new RunFolder(dir);
    this.saver = new BatchSaver(this.folder, (record) => this.history.include(record));
    this.outputs = new OutputPreview(description.outputs);
    this.outputFile = ResultFile.open(this.folder.pathOf("output"));
    this.problemFile = ResultFile.open(this.folder.pathOf("problems"));
    this.run = startRun(compiled, {
      ...options,
      retainBytes: RETAIN_BYTES,
      onOutput: (slices) => {
        this.outputFile.write(encode(slices));
        for (const slice of slices) this.outputs.add(slice);
      },
      onBatch: (record) => {
        this.history.add(record);
        this.saver.note(record);
      },
      onProblem: (problem) => {
        this.problemFile.append(`${JSON.stringify(problem)}\n`);
        this.problems.add(problem);
      },
    });
  }

  /** Resolves once every result is written and reported. Rejects if the job fails. */
  async complete(): Promise<void> {
    const timers = [
      setInterval(() => void (this.reporting || this.report()), REPORT_INTERVAL_MS),
      setInterval(() => this.saver.checkpoint(this.run.retained), CHECKPOINT_INTERVAL_MS),
    ];
    const [outcome] = await Promise.allSettled([this.run.finished]);
    timers.forEach(clearInterval);
    await this.send({ kind: "saving" });
    this.saver.saveAll(this.run.retained);
    await this.report();
    if (outcome.status === "rejected") throw outcome.reason;

    this.outputFile.finish();
    this.problemFile.finish();
    const statePath = this.folder.pathOf("state");
    writeState(ResultFile.open(`${statePath}.part`), this.run.tables());
    renameSync(`${statePath}.part`, statePath);
  }

  obey(message: Exclude<ToRun, { kind: "start" }>): void {
    if (message.kind === "stop") return this.run.stop();
    if (message.kind === "reconfigure") return this.run.reconfigure(message.settings);
    if (message.save !== null) this.saver.saveOne(this.run.retained, message.save);
    void this.send({ kind: "retained", request: message.request, ids: this.saver.offered(this.run.retained) });
  }

  private async report(): Promise<void> {
    const { run } = this;
    this.problemFile.flush();
    const state = { totals: run.totals(), progress: run.progress(), settings: run.settings };
    const news = { ...this.history.take(), outputs: this.outputs.take(), problems: this.problems.take() };
    this.reporting = true;
    await this.send({ kind: "report", report: { ...state, ...news } });
    this.reporting = false;
  }
}
