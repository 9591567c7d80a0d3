import type { GroupPlan } from "../../plan/plan.ts";
import type { TransactionBatch } from "../transaction-batch.ts";
import type { BeforeImages } from "./before-images.ts";
import { serializeBatch } from "./retained-batch.ts";

export interface RetentionCandidate {
  readonly id: number;
  readonly group: number;
  readonly maxOperations: number;
  readonly batch: TransactionBatch;
  readonly images: BeforeImages;
  readonly durationMs: number;
  readonly errors: number;
}

interface Entry extends RetentionCandidate {
  readonly sizeBytes: number;
  readonly notable: boolean;
}

/** What an entry costs however small its batch, and roughly what a boxed value does beyond its text. */
const ENTRY_BYTES = 16_384;
const VALUE_BYTES = 32;
const SLOW_FACTOR = 4;

/**
 * The batches that can be opened later, bounded in bytes. The most recent ones are kept. Of older ones, up to half the
 * room goes to those that were slow or had errors, and to a sample that thins out as the run goes on.
 */
export class RetentionRing {
  private readonly recent = new Map<number, Entry>();
  private readonly older = new Map<number, Entry>();
  private recentBytes = 0;
  private olderBytes = 0;
  private usualMs = Infinity;
  private sampleEvery = 4;

  constructor(
    readonly capacityBytes: number,
    private readonly groups: readonly GroupPlan[],
  ) {}

  add(candidate: RetentionCandidate): void {
    const { durationMs, errors } = candidate;
    const sizeBytes = ENTRY_BYTES + candidate.images.sizeBytes + inputBytes(candidate.batch);
    const notable = errors > 0 || durationMs > SLOW_FACTOR * this.usualMs;
    this.usualMs = this.usualMs === Infinity ? durationMs : 0.9 * this.usualMs + 0.1 * durationMs;
    if (sizeBytes > this.capacityBytes) return;
    this.recent.set(candidate.id, { ...candidate, sizeBytes, notable });
    this.recentBytes += sizeBytes;
    for (const entry of this.recent.values()) {
      if (this.recentBytes + this.olderBytes <= this.capacityBytes || entry.id === candidate.id) break;
      this.retire(entry);
    }
    this.trimOlder(this.capacityBytes - this.recentBytes);
  }

  ids(): number[] {
    return [...this.older.keys(), ...this.recent.keys()];
  }

  serialize(id: number): Uint8Array | null {
    const entry = this.recent.get(id) ?? this.older.get(id);
    return entry ? serializeBatch({ ...entry, images: entry.images.decode() }, this.groups[entry.group]) : null;
  }

  private retire(entry: Entry): void {
    this.recent.delete(entry.id);
    this.recentBytes -= entry.sizeBytes;
    if (!entry.notable && !this.isSampled(entry)) return;
    this.older.set(entry.id, entry);
    this.olderBytes += entry.sizeBytes;
    this.trimOlder(this.capacityBytes / 2);
  }

  private trimOlder(roomBytes: number): void {
    while (this.olderBytes > roomBytes) {
      const entries = [...this.older.values()];
      const samples = entries.filter(({ notable }) => !notable);
      const thin = samples.length > 1 && 2 * samples.length > entries.length;
      if (thin) this.sampleEvery *= 2;
      const dropped = thin
        ? samples.filter((entry) => !this.isSampled(entry))
        : [entries.find(({ notable }) => notable) ?? entries[0]];
      for (const { id, sizeBytes } of dropped) {
        this.older.delete(id);
        this.olderBytes -= sizeBytes;
      }
    }
  }

  private isSampled({ id }: Entry): boolean {
    return id % this.sampleEvery === 1;
  }
}

function inputBytes({ inputs }: TransactionBatch): number {
  let bytes = 0;
  for (const { length, columns } of inputs) {
    bytes += 8 * length * (columns.length + 4);
    for (const column of columns) {
      if (column instanceof Float64Array || length === 0) continue;
      const sample = column[length >> 1];
      bytes +=
        length *
        (VALUE_BYTES * (Array.isArray(sample) ? 1 + sample.length : 1) +
          (typeof sample === "string" ? sample.length : 0));
    }
  }
  return bytes;
}
