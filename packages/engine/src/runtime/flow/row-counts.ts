import type { Stateful } from "../../storage/saved.ts";
import { checkVersion } from "../../storage/storage-error.ts";
import type { Counts, Meter } from "./meter.ts";

type Counted = [storedAs: string, rowsIn: number, rowsOut: number];
type SavedRowCounts = { version: number; nodes: Counted[] };

const VERSION = 1;

/** Carries each node's row counts through snapshots, so that like the run's totals they count every row once. */
export class RowCounts implements Stateful<SavedRowCounts> {
  private restored: Counted[] = [];
  private meters: (() => readonly Meter[]) | null = null;
  /** By node id: what was counted before this process started. */
  private readonly earlier = new Map<string, Counted>();

  follow(meters: () => readonly Meter[]): void {
    const restored = new Map(this.restored.map((counted) => [counted[0], counted]));
    this.meters = meters;
    for (const { id, storedAs = "" } of meters()) {
      const counted = restored.get(storedAs);
      if (counted) this.earlier.set(id, counted);
    }
  }

  /** A query that is removed and added again counts from 0. */
  keepOnly(meters: readonly Meter[]): void {
    const ids = new Set(meters.map(({ id }) => id));
    for (const id of this.earlier.keys()) if (!ids.has(id)) this.earlier.delete(id);
  }

  countsOf(meter: Meter): Counts {
    const counts = meter.counts();
    const [, rowsIn = 0, rowsOut = 0] = this.earlier.get(meter.id) ?? [];
    if (counts.rowsIn != null) counts.rowsIn += rowsIn;
    if (counts.rowsOut != null) counts.rowsOut += rowsOut;
    return counts;
  }

  save(): SavedRowCounts {
    const nodes = this.meters?.().flatMap((meter): Counted[] => {
      if (meter.storedAs === undefined) return [];
      const { rowsIn, rowsOut } = this.countsOf(meter);
      return [[meter.storedAs, rowsIn ?? 0, rowsOut ?? 0]];
    });
    return { version: VERSION, nodes: nodes ?? this.restored };
  }

  restore({ version, nodes }: SavedRowCounts): void {
    checkVersion("The job's count of rows", version, VERSION);
    this.restored = nodes;
  }
}
