/**
 * A snapshot holds how many rows each stream has had, archived or not, and counts only once the archives' logs are
 * synced. An archive knows the number of the last row that it has from each stream, so a replay adds no row twice.
 */
import { basename } from "node:path";
import type { ArchiveSpec, JobDescription } from "@millrace/shared";
import { ArchiveStore } from "../../archive/store.ts";
import { ArchiveWriter } from "../../archive/writer.ts";
import type { StampedRows } from "../../columns/batch.ts";
import { typeName, type Field } from "../../columns/field.ts";
import { UsageError } from "../../errors.ts";
import { REAL_DISK } from "../../storage/index.ts";
import { checkVersion } from "../../storage/storage-error.ts";
import type { Store } from "../durability/store.ts";
import type { Outboxes } from "../operators/sink-operator.ts";
import type { RunContext } from "../run-context.ts";
import type { OutputSlice } from "../run-options.ts";
import type { Wiring } from "../wiring/wire-operators.ts";
import { archivableStreams, checkArchives, findStream, outputStreamId, type Archivable } from "./archivable.ts";
import type { ArchiveCut, RunArchives } from "./archive-options.ts";

const VERSION = 1;

type NamedSpec = ArchiveSpec & { name: string };

/** A stored format. */
interface SavedArchives {
  readonly version: number;
  readonly rowCounts: readonly (readonly [streamId: string, count: number])[];
  readonly specs: readonly NamedSpec[];
}

interface Binding {
  readonly spec: NamedSpec;
  readonly stream: Archivable;
  readonly writer: ArchiveWriter;
  /** As an output last had them. */
  fields: readonly Field[];
}

export class ArchivesOfRun implements RunArchives, Outboxes {
  private specs: readonly NamedSpec[];
  private savedSpecs: readonly NamedSpec[] = [];
  private rowCounts = new Map<string, number>();
  private readonly bindings: Binding[] = [];
  private isClosed = false;

  constructor(private readonly context: RunContext) {
    this.specs = checkArchives(context.options.archives ?? []);
  }

  get hasRoom(): boolean {
    return this.bindings.every(({ writer }) => writer.store.hasRoom);
  }

  async open(wiring: Wiring, describe: () => JobDescription): Promise<void> {
    const { durability, deployment } = this.context;
    if (!durability.isDurable && this.specs.length === 0) return;
    durability.keep<SavedArchives>("archives", {
      save: () => ({ version: VERSION, rowCounts: [...this.rowCounts], specs: this.specs }),
      restore: ({ version, rowCounts, specs }) => {
        checkVersion("The job's record of its archives", version, VERSION);
        [this.rowCounts, this.savedSpecs] = [new Map(rowCounts), specs];
      },
    });
    // Before a redeploy the old code replays its log, and its streams have their old names and columns.
    if (deployment.isDraining) this.specs = this.savedSpecs.flatMap((saved) => stillWritten(saved, this.specs) ?? []);
    const streams = archivableStreams(wiring, this.specs.length > 0 ? describe().outputs : []);
    const chosen = this.specs.map((spec) => findStream(spec.stream, streams));
    for (const [at, spec] of this.specs.entries()) await this.bind(spec, chosen[at]);

    wiring.sink.archives = this;
    for (const { node, id } of streams) {
      if (node === null) continue;
      const own = this.bindings.filter(({ stream }) => stream.id === id);
      wiring.portOf(node).tap = {
        hasRoom: () => own.every(({ writer }) => writer.store.hasRoom),
        add: (rows) => this.addRows(id, rows, 0, rows.length),
      };
    }
    durability.beforeSnapshot(() => this.forEach((writer) => writer.sync()));
  }

  /** Called once the run owns the data directory, before its first step. */
  start(store: Store): void {
    if (this.bindings.length === 0 || !store.isResumed || store.recovered?.isFinished) return;
    void store.replayed.then(() => {
      if (this.isClosed) return;
      const settled = store.wasRestored ? this.settleRestore() : Promise.resolve();
      if (store.wasRestored) this.context.wakeups.hold(settled);
      else if (JSON.stringify(this.specs) === JSON.stringify(this.savedSpecs)) return;
      // It keeps the next run from taking the restore for a new one, and tells a redeploy of these archives.
      settled.then(() => store.snapshot()).catch(() => undefined);
    });
  }

  add(slices: readonly OutputSlice[]): void {
    for (const { output, fields, rows, from, to } of slices) {
      const id = outputStreamId(output);
      for (const binding of this.bindings) if (binding.stream.id === id) checkFields(binding, fields);
      this.addRows(id, rows, from, to);
    }
  }

  cut(): ArchiveCut[] {
    return this.bindings.map(({ spec: { name, folder }, stream, writer }) => {
      const written = writer.sync();
      // The run hears of a failure by itself.
      written.catch(() => undefined);
      const isAhead = writer.nextOfStream > (this.rowCounts.get(stream.id) ?? 0);
      return { name, folder, upToRow: writer.nextRow, isAhead, written };
    });
  }

  async flush(): Promise<void> {
    if (!this.isClosed) await this.forEach((writer) => writer.flush());
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.forEach((writer) => writer.close());
  }

  private async bind(spec: NamedSpec, stream: Archivable): Promise<void> {
    const { durability, options, wakeups } = this.context;
    const store = await ArchiveStore.open(spec, stream, {
      disk: options.disk ?? REAL_DISK,
      lockWaitMs: options.lockWaitMs,
      onRoom: () => wakeups.now(),
      onFailure: (error) => wakeups.fail(error),
    });
    const feedId = durability.isDurable ? `${durability.jobId}/${stream.id}` : null;
    const { fields } = stream;
    this.bindings.push({ spec, stream, fields, writer: new ArchiveWriter(store, feedId, fields.length) });
  }

  private addRows(id: string, rows: StampedRows, from: number, to: number): void {
    const first = this.rowCounts.get(id) ?? 0;
    this.rowCounts.set(id, first + to - from);
    for (const { stream, writer } of this.bindings) if (stream.id === id) writer.add(rows, from, to, first);
  }

  /** What an archive has beyond the backup's own log may differ from what the job will now make. */
  private async settleRestore(): Promise<void> {
    for (const { spec, stream, writer } of this.bindings) {
      const count = this.rowCounts.get(stream.id) ?? 0;
      if (writer.nextOfStream <= count || spec.whenAhead === "skip") continue;
      if (spec.whenAhead === "append") writer.rewind(count);
      else throw aheadError(spec, writer.nextOfStream - count);
    }
    await this.forEach((writer) => writer.sync());
  }

  private async forEach(act: (writer: ArchiveWriter) => Promise<void>): Promise<void> {
    await Promise.all(this.bindings.map(({ writer }) => act(writer)));
  }
}

/** A saved archive in its present place, which is another if it has been moved along with the data directory. */
function stillWritten(saved: NamedSpec, specs: readonly NamedSpec[]): NamedSpec | undefined {
  const present =
    specs.find(({ folder }) => folder === saved.folder) ??
    specs.find(({ name, folder }) => name === saved.name && basename(folder) === basename(saved.folder));
  return present && { ...saved, folder: present.folder };
}

/** A query can be removed, and another registered under its name. */
function checkFields(binding: Binding, fields: readonly Field[]): void {
  if (fields === binding.fields) return;
  const [was, is] = [binding.fields, fields].map((each) => each.map(({ name, type }) => [name, typeName(type)]).join());
  if (was !== is)
    throw new UsageError(`"${binding.stream.name}" has changed its columns while archived in ${binding.spec.folder}`);
  binding.fields = fields;
}

function aheadError({ folder }: ArchiveSpec, rowCount: number): UsageError {
  return new UsageError(
    `The archive ${folder} has ${rowCount === 1 ? "1 row" : `${rowCount} rows`} that the restored job has yet to emit. ` +
      "Set when-ahead=skip if the same input will come again, or when-ahead=append if it won't",
  );
}
