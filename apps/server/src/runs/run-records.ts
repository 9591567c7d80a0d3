import { createOutputEncoder, type OutputSlice, type Run } from "@millrace/engine";
import type { Problem } from "@millrace/shared";
import { BatchHistory, type SavedHistory } from "./batch-history.ts";
import { KeptFile } from "./kept-file.ts";
import { OutputPreview, type SavedPreview } from "./output-preview.ts";
import { ProblemPreview, type ProblemCounts } from "./problem-preview.ts";
import type { Mark, Report, RunOrder } from "./protocol.ts";
import { RunFolder } from "./run-folder.ts";
import { Sampler } from "./sampler.ts";

/** How far a run's records had got at a snapshot. A stored format. */
export interface SavedRecords {
  version: 1;
  /** A run that is restored from another's backup starts records of its own. */
  runKey: string;
  outputBytes: number;
  problemBytes: number;
  outputs: SavedPreview[];
  problems: ProblemCounts;
  history: SavedHistory;
  samples: number;
}

/** All that the server keeps of what a job puts out: two files, and the previews and figures that go to the catalog. */
export class RunRecords {
  readonly history: BatchHistory;
  readonly outputs: OutputPreview;
  readonly sampler: Sampler;
  private readonly problems: ProblemPreview;
  private readonly encode = createOutputEncoder();
  private readonly outputFile: KeptFile;
  private readonly problemFile: KeptFile;

  /** Cuts the files back to `saved`, since the job is about to repeat what came after. */
  constructor(
    private readonly order: Pick<RunOrder, "dir" | "runKey" | "keepOutput">,
    saved?: SavedRecords,
  ) {
    const own = saved?.runKey === order.runKey ? saved : undefined;
    if (own && own.version > 1) throw new Error("This run's records were written by a newer Millrace. Upgrade it");
    const folder = new RunFolder(order.dir);
    this.outputFile = new KeptFile(folder.pathOf("output"), own?.outputBytes);
    this.problemFile = new KeptFile(folder.pathOf("problems"), own?.problemBytes);
    this.history = new BatchHistory(own?.history);
    this.outputs = new OutputPreview(own?.outputs);
    this.problems = new ProblemPreview(own?.problems);
    this.sampler = new Sampler(own?.samples);
  }

  addOutput(slices: readonly OutputSlice[]): void {
    if (this.order.keepOutput) this.outputFile.write(this.encode(slices));
    for (const slice of slices) this.outputs.add(slice);
  }

  addProblem(problem: Problem): void {
    this.problemFile.append(`${JSON.stringify(problem)}\n`);
    this.problems.add(problem);
  }

  save(): SavedRecords {
    return {
      version: 1,
      runKey: this.order.runKey,
      outputBytes: this.outputFile.flush(),
      problemBytes: this.problemFile.flush(),
      outputs: this.outputs.save(),
      problems: this.problems.save(),
      history: this.history.save(),
      samples: this.sampler.save(),
    };
  }

  mark(): Mark {
    const { outputs, history, samples } = this.save();
    const outputRows = outputs.map(({ total }) => total);
    return { outputRows, problems: this.problems.kept, batch: history.latest, sample: samples };
  }

  /** What the catalog hasn't had yet. */
  takeNews(run: Run, withQueries: boolean): Omit<Report, "totals" | "progress" | "settings" | "health"> {
    this.problemFile.flush();
    const previews = { outputs: this.outputs.take(), problems: this.problems.take() };
    return { ...this.history.take(), ...previews, ...this.sampler.take(run, withQueries) };
  }

  async sync(): Promise<void> {
    await Promise.all([this.outputFile.sync(), this.problemFile.sync()]);
  }
}
