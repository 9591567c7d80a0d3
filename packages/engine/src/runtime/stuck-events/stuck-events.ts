/*
 * An event that hangs or crashes a durable job is found over successive starts, since the job dies each time:
 *
 *   dies in a batch ──► that batch runs serially, an event at a time ──► dies twice on one event ──► stops, and names it
 *
 * The user can then set the event aside. That is stored before the replay starts, so every later replay does the same.
 */
import { join } from "node:path";
import type { StuckEvent } from "@millrace/shared";
import { UsageError } from "../../errors.ts";
import { readSavedFile, writeSavedFile } from "../../storage/index.ts";
import { checkVersion } from "../../storage/storage-error.ts";
import { RUNNING_FILE } from "../durability/backup.ts";
import type { Durability } from "../durability/durability.ts";
import { RunningMark } from "./running-mark.ts";

const VERSION = 1;
const DECISIONS_FILE = "set-aside";
const DECISIONS_KIND = "events set aside";

interface Decisions {
  /** The event that the last run stopped at. Only that one can be set aside, since any other may have had effects. */
  readonly named: StuckEvent | null;
  readonly setAside: readonly (StuckEvent & { readonly decidedAtMs: number })[];
}

export class StuckEventError extends Error {
  override readonly name = "StuckEventError";

  constructor(readonly stuck: StuckEvent) {
    const { id, operator, ts, event } = stuck;
    super(
      `One event hangs or crashes "${operator}" each time, also when it runs alone: ${event}, at ${new Date(ts).toISOString()}. ` +
        `To go on without it, set it aside (--set-aside ${id})`,
    );
  }
}

/** What a durable run knows of the events that it died on. */
export class StuckEvents {
  /** Null in a run that isn't durable, and so can't run anything again. */
  mark: RunningMark | null = null;
  private decisions: Decisions = { named: null, setAside: [] };

  constructor(private readonly durability: Durability) {}

  get setAsideIds(): string[] {
    return this.decisions.setAside.map(({ id }) => id);
  }

  async open(setAsideId: string | undefined): Promise<void> {
    const { folder, disk } = this.durability;
    if (folder !== null) {
      const path = join(folder, DECISIONS_FILE);
      const stored = (await readSavedFile(disk, path, DECISIONS_KIND)) as (Decisions & { version: number }) | undefined;
      if (stored) checkVersion(path, stored.version, VERSION);
      this.decisions = stored ?? this.decisions;
      this.mark = new RunningMark(join(folder, RUNNING_FILE));
    }
    const { named, setAside } = this.decisions;
    const isNew = setAsideId !== undefined && !this.setAsideIds.includes(setAsideId);
    if (isNew && named?.id !== setAsideId) {
      const cause = named ? `the job stopped at ${named.id}` : "the job hasn't stopped at any event";
      throw new UsageError(`Can't set the event ${setAsideId} aside: ${cause}`);
    }
    if (!named) return;
    await this.store({
      named: null,
      setAside: isNew ? [...setAside, { ...named, decidedAtMs: Date.now() }] : setAside,
    });
  }

  /** Hears why the run has failed, while it still holds its data directory. */
  async noteFailure(error: unknown): Promise<void> {
    if (error instanceof StuckEventError) await this.store({ ...this.decisions, named: error.stuck });
  }

  close(): void {
    this.mark?.close();
    this.mark = null;
  }

  private async store(decisions: Decisions): Promise<void> {
    const { folder, disk } = this.durability;
    await writeSavedFile(disk, join(folder as string, DECISIONS_FILE), DECISIONS_KIND, {
      ...decisions,
      version: VERSION,
    });
    this.decisions = decisions;
  }
}
