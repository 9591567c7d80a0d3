import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { SINK_DEFAULTS } from "@millrace/shared";
import type { Route } from "../../connectors/outbox/courier.ts";
import { countLetters, DeadLetterStore } from "../../connectors/outbox/dead-letters.ts";
import type { Numbering } from "../../connectors/outbox/numbering.ts";
import { Outbox } from "../../connectors/outbox/outbox.ts";
import { RecordFile, type Records, type SinkRecord } from "../../connectors/outbox/records.ts";
import { RowLog } from "../../connectors/outbox/row-log.ts";
import type { SinkRunner } from "../../connectors/outbox/sink-runner.ts";
import { UsageError } from "../../errors.ts";
import { isSameName } from "../../same-name.ts";
import { storageFailure } from "../../storage/index.ts";
import type { Binding } from "./bind-sinks.ts";
import type { OutboxFolder } from "./outbox-folder.ts";

const SEGMENT_BYTES = { least: 2 ** 14, most: 2 ** 23 };
const OWN_FOLDER = /^(rows|letters)-/;

/** The files of a run's sinks: an outbox for each output that has any, their dead letters, and the records of both. */
export class SinkStore {
  /** By the output's id. */
  readonly outboxes = new Map<string, Outbox>();
  readonly file: RecordFile;
  private readonly logs: RowLog[] = [];
  private readonly lettersDroppedBefore = new Map<SinkRecord, number>();

  constructor(
    private readonly folder: OutboxFolder,
    readonly records: Records,
  ) {
    this.file = new RecordFile(folder.disk, folder.path, records);
  }

  /** Forgets the sinks that aren't bound, if it may, and the outboxes that are left without a sink. */
  keepOnly(bindings: readonly Binding[], mayDrop: boolean): void {
    const { records } = this;
    const leftOut = records.sinks.filter((record) => !bindings.some((binding) => isRecordOf(binding, record)));
    if (leftOut.length > 0 && !mayDrop) {
      const [{ name, label, letters }] = leftOut;
      throw new UsageError(
        `The job has the sink "${name}" (${label}), and this run leaves it out. Give it again, or drop it with --drop-sinks. ` +
          `That discards the rows that wait for it, and its ${countLetters(letters)} dead letters`,
      );
    }
    records.sinks = records.sinks.filter((record) => !leftOut.includes(record));
    records.outboxes = records.outboxes.filter(({ outputId }) => bindings.some(({ output }) => output.id === outputId));
  }

  async openOutbox(numbering: Numbering, readers: Binding[]): Promise<Outbox> {
    const { outputId } = numbering;
    let record = this.records.outboxes.find((each) => each.outputId === outputId);
    if (!record) this.records.outboxes.push((record = { outputId, folder: newFolder("rows"), start: numbering.count }));
    const most = (name: "keepBytes" | "maxBytes"): number =>
      Math.max(...readers.map(({ settings }) => settings[name] ?? SINK_DEFAULTS[name]), readers.length ? 0 : Infinity);
    const keepBytes = most("keepBytes");
    const segmentBytes = Math.max(
      SEGMENT_BYTES.least,
      Math.min(SEGMENT_BYTES.most, (keepBytes + most("maxBytes")) / 8),
    );
    const { disk, path } = this.folder;
    const rows = await RowLog.open(disk, join(path, record.folder), { start: record.start, segmentBytes });
    this.logs.push(rows);
    numbering.catchUp(rows.end);
    const outbox = new Outbox(rows, { keepBytes, segmentBytes });
    this.outboxes.set(outputId, outbox);
    return outbox;
  }

  async openRoute(binding: Binding, jobId: string): Promise<Route> {
    const { name, output, label, settings, createSink } = binding;
    const names = { name, hasOwnName: settings.name !== undefined, output: output.name };
    const outbox = (this.outboxes.get(output.id) as Outbox).rows;
    let record = this.records.sinks.find((each) => isRecordOf(binding, each));
    if (!record) {
      const next = settings.start === "oldest" ? outbox.start : outbox.end;
      record = {
        ...names,
        ...{ outputId: output.id, folder: newFolder("letters"), label, jobId, next },
        ...{ confirmed: { rows: next }, isNew: true, isRestored: false, ceiling: null },
        letters: { count: 0, resolved: 0, landed: [], doubt: null },
      };
      this.records.sinks.push(record);
    } else if (record.label !== label) {
      Object.assign(record, { label, confirmed: { rows: record.next }, isNew: true });
      record.letters.doubt = null;
    }
    Object.assign(record, names);
    const letters = await DeadLetterStore.open(this.folder.disk, join(this.folder.path, record.folder), record.letters);
    this.logs.push(letters.rows);
    return { settings, record, outbox, letters, createSink, save: () => this.file.save() };
  }

  /** Makes the records durable, and removes the folders that they no longer name. */
  async settle(): Promise<void> {
    const { disk, path } = this.folder;
    const named = [...this.records.outboxes, ...this.records.sinks].map(({ folder }) => folder);
    await this.file.save();
    try {
      for (const name of await disk.list(path))
        if (OWN_FOLDER.test(name) && !named.includes(name)) await disk.remove(join(path, name));
    } catch (error) {
      throw storageFailure("write", path, error);
    }
  }

  /** Stores the sinks' positions, and then frees what a crash can no longer call for. */
  async tidy(runners: readonly SinkRunner[]): Promise<void> {
    await this.file.save();
    const savedOf = ({ route }: SinkRunner): SinkRecord =>
      this.file.saved.sinks.find(({ folder }) => folder === route.record.folder) as SinkRecord;
    for (const outbox of this.outboxes.values()) {
      const readers = runners.filter(({ route }) => route.outbox === outbox.rows);
      if (readers.length === 0) continue;
      const needed = readers.map((each) => Math.min(savedOf(each).next, each.route.record.next, each.courier.pinned));
      await outbox.trim(Math.min(...needed), Math.max(...readers.map(({ courier }) => courier.reader.waitingBytes)));
    }
    for (const runner of runners) {
      const { record, letters } = runner.route;
      const { resolved } = savedOf(runner).letters;
      if (resolved > (this.lettersDroppedBefore.get(record) ?? 0)) await letters.rows.dropBefore(resolved);
      this.lettersDroppedBefore.set(record, resolved);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.logs.map((log) => log.close()));
    if (this.folder.isTemporary) await this.folder.disk.remove(this.folder.path);
  }
}

function isRecordOf({ name, output, settings }: Binding, record: SinkRecord): boolean {
  if (output.id !== record.outputId) return false;
  return settings.name === undefined && !record.hasOwnName ? true : isSameName(name, record.name);
}

/** Paths are never made of users' names. */
function newFolder(kind: string): string {
  return `${kind}-${randomBytes(6).toString("hex")}`;
}
