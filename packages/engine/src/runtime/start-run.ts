import type {
  DurabilityStatus,
  ExecutionSettings,
  GeneratorChange,
  InvocationRecord,
  MemoryStatus,
  OperatorAborts,
  SourceStatus,
  TablePage,
  TableQuery,
} from "@millrace/shared";
import type { CompiledJob } from "../compiler/compile-job.ts";
import { indexOfName } from "../same-name.ts";
import { pageOfCut, pageOfTable } from "./browse/table-page.ts";
import { withInvocationSettings } from "./calls/invocation-options.ts";
import type { Cut, Wanted } from "./cuts/cut.ts";
import { unknownName } from "./parameters.ts";
import type { LookupAnswer, PointWrite, Post, PostAnswer, WriteAnswer } from "./posts/answers.ts";
import { RunLifecycle } from "./run-lifecycle.ts";
import type { RunOptions } from "./run-options.ts";
import { changedSettings } from "./run-settings.ts";
import type { Run, TableContents } from "./run.ts";
import { contentsOf } from "./table-views.ts";

/** Builds a job and starts it. Throws a JobError or a UsageError before anything is read. */
export function startRun(compiled: CompiledJob, options: RunOptions = {}): Run {
  return new JobRun(compiled, options);
}

/** What a caller can ask of a run. */
class JobRun extends RunLifecycle implements Run {
  aborts(): OperatorAborts[] {
    return this.context.aborts.summary;
  }

  invocations(): InvocationRecord[] {
    return this.invoking.records;
  }

  progress(): number | null {
    const shares = this.streams.map(({ isFinished, progress }) => (isFinished ? 1 : (progress ?? NaN)));
    const mean = shares.reduce((sum, share) => sum + share, 0) / shares.length;
    return Number.isNaN(mean) ? null : mean;
  }

  tables(): TableContents[] {
    const all = [...this.allTables.map(contentsOf), ...this.queries.tables.map((table) => table.contents())];
    return all.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  async browse(name: string, query: TableQuery): Promise<TablePage> {
    await this.started;
    const table = this.allTables.find(({ plan }) => plan.name === name);
    if (table) return pageOfTable(table, query);
    const key = this.describe().tables.find((each) => each.name === name)?.key ?? [];
    return pageOfCut(await this.cut([name.toLowerCase()]), { name, key }, query);
  }

  writePoints(write: PointWrite): Promise<WriteAnswer> {
    return this.posts.writePoints(write);
  }

  async cut(wanted: Wanted): Promise<Cut> {
    await this.started;
    // During a replay, the job is behind what its outputs have already seen.
    await Promise.race([this.store.replayed, this.finished]);
    return this.cuts.take(wanted);
  }

  post(stream: string, post: Post): Promise<PostAnswer> {
    return this.posts.post(stream, post);
  }

  lookup(table: string, key: readonly string[]): Promise<LookupAnswer> {
    return this.posts.lookup(table, key);
  }

  reconfigure(settings: Partial<ExecutionSettings>): void {
    const checked = withInvocationSettings(this.job.plan, changedSettings(this.settings, settings));
    this.queries.checkSettings(checked);
    this.settings = checked;
    this.scheduler.now();
  }

  async changeGenerator(stream: string, change: GeneratorChange): Promise<void> {
    await this.started;
    const names = this.sources().map((source) => source.stream);
    const at = indexOfName(names, stream);
    if (at < 0) throw unknownName("stream", stream, names);
    this.streams[at].changeGenerator(change);
    await this.store.sync();
  }

  sources(): SourceStatus[] {
    return this.streams.map(({ status }) => status);
  }

  durability(): DurabilityStatus | null {
    return this.store.status();
  }

  memory(): MemoryStatus {
    return this.context.memory.status;
  }

  setMemoryLimit(limitBytes: number): void {
    this.context.memory.setLimit(limitBytes);
  }

  get isPaused(): boolean {
    return this.control.isPaused;
  }

  pause(): void {
    this.control.setPaused(true);
  }

  resume(): void {
    this.control.setPaused(false);
  }

  snapshot(): Promise<void> {
    return this.store.snapshot();
  }

  backup(folder: string): Promise<void> {
    return this.store.backup(folder);
  }

  stop(): void {
    this.control.stop();
    this.invoking.stop();
  }

  abort(error: Error): void {
    this.scheduler.fail(error);
  }

  protected startDraining(compiled: CompiledJob, options: RunOptions): Run {
    return new JobRun(compiled, options, true);
  }
}
