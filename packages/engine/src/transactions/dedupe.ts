import type { Outcome } from "../api/stream.ts";
import { encodeColumn, encodedReader, type EncodedColumn } from "../columns/saved-rows.ts";
import { encodedSize } from "../columns/value-codec.ts";
import { inSlices } from "../storage/in-slices.ts";
import { Cursor } from "../user-code/cursor.ts";

/** The first event with its key. The program fills in the outcome, which is before any duplicate needs it. */
export interface FirstEvent {
  readonly key: unknown;
  readonly time: number;
  outcome: Outcome | null;
}

/** First events as a snapshot holds them, oldest first. */
export interface DedupePage {
  readonly keys: EncodedColumn;
  readonly time: Float64Array;
  readonly outcomes: EncodedColumn;
}

const PAGE_ENTRIES = 512;
/** An entry, its places in the map and the list, and the objects of its outcome, besides their values. */
const ENTRY_BYTES = 160;
const SAMPLES = 4;

/** The keys seen within a duration. Which events are duplicates depends on their order alone, never on state. */
export class DedupeWindow {
  private readonly byKey = new Map<unknown, FirstEvent>();
  private inOrder: FirstEvent[] = [];
  private oldest = 0;

  constructor(private readonly withinMs: number) {}

  /** An estimate from a few entries, since these lie on the JavaScript heap. */
  get sizeBytes(): number {
    const { size } = this.byKey;
    let sampledBytes = 0;
    for (let sample = 0; size > 0 && sample < SAMPLES; sample++) {
      const { key, outcome } = this.inOrder[this.oldest + Math.floor((sample * size) / SAMPLES)];
      sampledBytes += encodedSize(key) + encodedSize(storedOutcome(outcome));
    }
    return Math.round(size * (ENTRY_BYTES + sampledBytes / SAMPLES));
  }

  /** The entry of an earlier event with this key, if it still counts. Times must not fall. */
  find(key: unknown, time: number): FirstEvent | undefined {
    const { inOrder } = this;
    while (this.oldest < inOrder.length && inOrder[this.oldest].time < time - this.withinMs)
      this.byKey.delete(inOrder[this.oldest++].key);
    if (2 * this.oldest > inOrder.length) {
      this.inOrder = inOrder.slice(this.oldest);
      this.oldest = 0;
    }
    return this.byKey.get(key);
  }

  add(key: unknown, time: number): FirstEvent {
    return this.enter({ key, time, outcome: null });
  }

  /** An outcome that is filled in while this is under way does no harm: its event still waits, and runs again. */
  save(): Promise<DedupePage[]> {
    const entries = this.inOrder.slice(this.oldest);
    return inSlices(entries.length, PAGE_ENTRIES, (from, to) => pageOf(entries.slice(from, to)));
  }

  restore(pages: readonly DedupePage[]): void {
    for (const page of pages) for (const first of entriesOf(page)) this.enter(first);
  }

  /** The entries of events that waited when the window was saved. Those of one first event are one object again. */
  relink(page: DedupePage): FirstEvent[] {
    const outside = new Map<unknown, FirstEvent>();
    return entriesOf(page).map((first) => {
      const known = [this.byKey.get(first.key), outside.get(first.key)].find((each) => each?.time === first.time);
      if (!known) outside.set(first.key, first);
      return known ?? first;
    });
  }

  private enter(first: FirstEvent): FirstEvent {
    this.byKey.set(first.key, first);
    this.inOrder.push(first);
    return first;
  }
}

export function pageOf(entries: readonly FirstEvent[]): DedupePage {
  return {
    keys: encodeColumn(entries.map(({ key }) => key)),
    time: Float64Array.from(entries, ({ time }) => time),
    outcomes: encodeColumn(entries.map(({ outcome }) => storedOutcome(outcome))),
  };
}

function entriesOf({ keys, time, outcomes }: DedupePage): FirstEvent[] {
  const [keyAt, outcomeAt] = [encodedReader(keys), encodedReader(outcomes)];
  return Array.from(time, (time, at) => ({ key: keyAt(at), time, outcome: outcomeAt(at) as Outcome | null }));
}

/** Without a `preprocess`, `prepared` is the event's cursor, and a duplicate is given its own. */
function storedOutcome(outcome: Outcome | null): Outcome | null {
  return outcome?.committed && outcome.prepared instanceof Cursor ? { ...outcome, prepared: undefined } : outcome;
}
