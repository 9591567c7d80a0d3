import { checkVersion, createOutputEncoder, type OutputSlice, type Run } from "@millrace/engine";
import type { Problem } from "@millrace/shared";
import type { Counts } from "../../api/history-types.ts";
import { SpanMeter } from "../../history/span-meter.ts";
import { combineCounts, NO_COUNTS } from "../../history/span.ts";
import { QuerySampler } from "../hosted/query-sampler.ts";
import type { Mark, Report, RunOrder } from "../protocol.ts";
import { RunFolder } from "../run-folder.ts";
import { AbortLog, type SavedAborts } from "./abort-log.ts";
import { BatchHistory, type SavedHistory } from "./batch-history.ts";
import { KeptFile } from "./kept-file.ts";
import { LatestRecords, NOTHING_YET, type Latest } from "./latest-records.ts";
import { OutputLog } from "./output-log.ts";
import { OutputPreview, type SavedPreview } from "./output-preview.ts";
import { ProblemLog, type LoggedProblems } from "./problem-log.ts";
import { ProblemPreview, shortened, type ProblemCounts } from "./problem-preview.ts";

const VERSION = 1;

/** How far a run's records had got at a snapshot. A stored format. */
export interface SavedRecords {
  version: typeof VERSION;
  /** A run that is restored from another's backup starts records of its own. */
  runKey: string;
  outputBytes: number;
  isOutputCut?: boolean;
  problemBytes: number;
  outputs: SavedPreview[];
  problems: ProblemCounts;
  loggedProblems?: LoggedProblems;
  aborts?: SavedAborts;
  latest?: Latest;
  history: SavedHistory;
  /** Where the charts of a run that is restored from this state start to count. */
  counts: Counts;
}

/** All that the server keeps of what a job puts out: its files, and the previews and figures that go to the catalog. */
export class RunRecords {
  readonly history: BatchHistory;
  readonly outputs: OutputPreview;
  readonly meter: SpanMeter;
  private readonly querySampler = new QuerySampler();
  readonly latest: LatestRecords;
  readonly aborts: AbortLog;
  private readonly problemLog: ProblemLog;
  private readonly problems: ProblemPreview;
  private readonly encode = createOutputEncoder();
  readonly outputLog: OutputLog;
  private readonly problemFile: KeptFile;

  /** Cuts the files back to `saved`, since the job is about to repeat what came after. */
  constructor(
    private readonly order: Pick<RunOrder, "dir" | "origin" | "runKey" | "keepOutput" | "maxOutputBytes" | "counted">,
    run: Run,
    saved?: SavedRecords,
  ) {
    const own = saved?.runKey === order.runKey ? saved : undefined;
    if (own) checkVersion(order.dir, own.version, VERSION);
    const folder = new RunFolder(order.dir);
    const outputFile = new KeptFile(folder.pathOf("output"), own?.outputBytes);
    this.outputLog = new OutputLog(outputFile, order.maxOutputBytes, own?.isOutputCut);
    this.problemFile = new KeptFile(folder.pathOf("problems"), own?.problemBytes);
    // The tables of a restored run stand where the backup's did.
    this.latest = new LatestRecords(folder, own?.latest ?? { ...NOTHING_YET, marks: saved?.latest?.marks ?? [] });
    this.aborts = new AbortLog(folder.abortsPath, this.latest, own?.aborts);
    this.problemLog = new ProblemLog(this.problemFile, this.latest.downloadHolds, own?.loggedProblems);
    this.history = new BatchHistory(own?.history);
    this.outputs = new OutputPreview(own?.outputs);
    this.problems = new ProblemPreview(own?.problems);
    const counted = combineCounts(order.counted, saved?.counts ?? NO_COUNTS, Math.max);
    this.meter = new SpanMeter(run, counted, (record) => this.history.include(record));
  }

  addOutput(slices: readonly OutputSlice[]): void {
    if (this.order.keepOutput && !this.outputLog.isCut) this.outputLog.add(this.encode(slices));
    for (const slice of slices) this.outputs.add(slice, this.latest);
  }

  addProblem(problem: Problem): void {
    const shown = problem.kind === "error" ? { ...problem, jobVersion: this.order.origin.jobVersion } : problem;
    this.problemLog.add(shown);
    this.problems.add(shown);
    for (const kind of ["all", problem.kind]) this.latest.add(`problems:${kind}`, 1, () => shortened(shown));
  }

  save(): SavedRecords {
    return {
      version: VERSION,
      runKey: this.order.runKey,
      outputBytes: this.outputLog.file.flush(),
      isOutputCut: this.outputLog.isCut,
      problemBytes: this.problemFile.flush(),
      outputs: this.outputs.save(),
      problems: this.problems.save(),
      loggedProblems: this.problemLog.save(),
      aborts: this.aborts.save(),
      latest: this.latest.read(),
      history: this.history.save(),
      counts: this.meter.reached,
    };
  }

  mark(): Mark {
    const { outputs, history } = this.save();
    const outputRows = outputs.map(({ total }) => total);
    return { outputRows, problems: this.problems.kept, batch: history.latest };
  }

  /** What the catalog hasn't had yet. */
  takeNews(run: Run, withQueries: boolean): Omit<Report, "totals" | "progress" | "settings" | "health" | "flow"> {
    this.problemFile.flush();
    this.aborts.file.flush();
    const previews = { outputs: this.outputs.take(), problems: this.problems.take() };
    const spans = this.meter.take();
    const latest = { invocations: run.invocations(), synopsisBytes: this.meter.synopsisBytes };
    return {
      ...this.history.take(),
      ...previews,
      spans,
      latest,
      queries: this.querySampler.take(run.queries, withQueries),
    };
  }

  async sync(): Promise<void> {
    await Promise.all([this.outputLog.file.sync(), this.problemFile.sync(), this.aborts.file.sync()]);
  }
}
