import { join } from "node:path";
import type { Disk } from "../../storage/disk.ts";
import { readSavedFile, writeSavedFile } from "../../storage/saved-file.ts";
import { checkVersion } from "../../storage/storage-error.ts";
import type { SinkPosition } from "../connector.ts";

/** Dead letters are counted from 0, in the order in which they were set aside. */
export interface LettersRecord {
  count: number;
  /** Those before this one have been sent again, or discarded. */
  resolved: number;
  /** Ranges of them that turned out to have been delivered. */
  landed: [from: number, to: number][];
  /** A write may have succeeded unheard, from this row on, before its rows became the letters from this one on. */
  doubt: { row: number; letter: number } | null;
}

export interface SinkRecord {
  name: string;
  /** Otherwise its name follows the output's. */
  hasOwnName: boolean;
  /** The output's name today. */
  output: string;
  /** The output's name when it was first deployed, which stays through renames. */
  readonly outputId: string;
  /** Of its dead letters. */
  readonly folder: string;
  label: string;
  /** What its ids start with: the job's id, unless it has gone on after a restore. */
  jobId: string;
  /** The next row to deliver. Dead letters put it past `confirmed`. */
  next: number;
  confirmed: SinkPosition;
  /** The destination hasn't been opened yet. */
  isNew: boolean;
  /** It comes from a backup, and hasn't been checked since. */
  isRestored: boolean;
  /** The most rows that it can have had from this data directory. Null: all that the outbox has. */
  ceiling: number | null;
  readonly letters: LettersRecord;
}

export interface OutboxRecord {
  readonly outputId: string;
  readonly folder: string;
  /** The number of the first row that it was given. */
  readonly start: number;
}

/** A stored format: what is known of the outboxes and their sinks, besides the rows. */
export interface Records {
  /** Of the entries of outboxes and dead letters too. */
  readonly version: number;
  outboxes: OutboxRecord[];
  sinks: SinkRecord[];
}

const VERSION = 1;
const FILE = "sinks";
const KIND = "record of sinks";

export async function readRecords(disk: Disk, folder: string): Promise<Records> {
  const path = join(folder, FILE);
  const records = (await readSavedFile(disk, path, KIND)) as Records | undefined;
  if (records) checkVersion(path, records.version, VERSION);
  return records ?? { version: VERSION, outboxes: [], sinks: [] };
}

/** Saves the records as they are when the write begins. Callers that come during one write share the next. */
export class RecordFile {
  /** What a crash would leave. */
  saved: Records;
  private writing: Promise<unknown> = Promise.resolve();
  private planned: Promise<void> | null = null;

  constructor(
    private readonly disk: Disk,
    private readonly folder: string,
    readonly records: Records,
  ) {
    this.saved = structuredClone(records);
  }

  save(): Promise<void> {
    if (this.planned) return this.planned;
    const planned = (this.planned = this.writing.then(async () => {
      this.planned = null;
      const copy = structuredClone(this.records);
      await writeSavedFile(this.disk, join(this.folder, FILE), KIND, copy);
      this.saved = copy;
    }));
    this.writing = planned.catch(() => undefined);
    return planned;
  }
}
