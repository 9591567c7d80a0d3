import { join } from "node:path";
import type { SinkStatus } from "@millrace/shared";
import { countLetters, DeadLetterStore } from "../../connectors/outbox/dead-letters.ts";
import { readRecords, type OutboxRecord, type Records } from "../../connectors/outbox/records.ts";
import { RowLog } from "../../connectors/outbox/row-log.ts";
import { RowReader } from "../../connectors/outbox/row-reader.ts";
import { isSameName } from "../../same-name.ts";
import { openDataDirectory, REAL_DISK } from "../../storage/index.ts";
import { unknownName } from "../parameters.ts";
import { OUTBOX_FOLDER } from "./outbox-folder.ts";
import { deadLettersOf } from "./sink-control.ts";
import type { DeadLetters } from "./sink-options.ts";

const LOCK_WAIT_MS = 1000;

/** The sinks of a data directory that no run is using. It holds the directory's lock meanwhile. */
export async function readSinks(dataDir: string): Promise<SinkStatus[]> {
  const { folder, records, release } = await lockRecords(dataDir);
  const statuses: SinkStatus[] = [];
  try {
    for (const { name, output, outputId, label, next, letters } of records.sinks) {
      const outbox = records.outboxes.find((each) => each.outputId === outputId) as OutboxRecord;
      const rows = await RowLog.open(REAL_DISK, join(folder, outbox.folder), outbox);
      const reader = new RowReader(rows, next);
      await reader.peek(1).finally(() => rows.close());
      statuses.push({
        ...{ name, output, label, state: "closed", position: next, lag: Math.max(0, rows.end - next) },
        ...{ waitingBytes: reader.waitingBytes, isBlocking: false, oldest: null, lastError: null },
        deadLetters: countLetters(letters),
      });
    }
    return statuses;
  } finally {
    release();
  }
}

/** As `readSinks`, for one sink's dead letters. */
export async function* readDeadLetters(dataDir: string, name: string): AsyncGenerator<DeadLetters> {
  const { folder, records, release } = await lockRecords(dataDir);
  let letters: DeadLetterStore | undefined;
  try {
    const names = records.sinks.map((each) => each.name);
    const record = records.sinks.find((each) => isSameName(each.name, name));
    if (!record) throw unknownName("sink", name, names);
    letters = await DeadLetterStore.open(REAL_DISK, join(folder, record.folder), record.letters);
    yield* deadLettersOf(record, letters);
  } finally {
    await letters?.rows.close();
    release();
  }
}

async function lockRecords(dataDir: string): Promise<{ folder: string; records: Records; release(): void }> {
  const folder = join(dataDir, OUTBOX_FOLDER);
  const unlocked = await readRecords(REAL_DISK, folder);
  if (unlocked.sinks.length === 0) return { folder, records: unlocked, release() {} };
  const { release } = await openDataDirectory(dataDir, { waitMs: LOCK_WAIT_MS });
  try {
    return { folder, records: await readRecords(REAL_DISK, folder), release };
  } catch (error) {
    release();
    throw error;
  }
}
