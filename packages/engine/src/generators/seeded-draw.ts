import type { Draw } from "./draw.ts";
import { Zipf } from "./zipf.ts";

/** A generator may alternate between a few distributions; one that varies its skew freely must not pile them up. */
const MAX_CACHED_DISTRIBUTIONS = 8;

/** Randomness from the small fast counting generator (sfc32), whose period is at least 2^32 and about 2^127. */
export class SeededDraw implements Draw {
  /** Whoever drives the generator sets this before each event. */
  index = 0;
  // In a typed array, because V8 may box 32-bit integers that are kept in fields.
  private readonly state: Int32Array;
  private readonly distributions: Zipf[] = [];

  constructor(
    seed: number,
    readonly count: number,
  ) {
    this.state = Int32Array.of(0x9e3779b9, seed, Math.floor(seed / 2 ** 32), 1);
    // Neighbouring seeds start from nearly the same state, and need a few rounds to drift apart.
    for (let round = 0; round < 16; round++) this.nextBits();
  }

  /** Where it stands in its sequence. */
  get position(): number[] {
    return [...this.state];
  }

  set position(position: readonly number[]) {
    this.state.set(position);
  }

  float(): number {
    return ((this.nextBits() >>> 5) * 2 ** 26 + (this.nextBits() >>> 6)) / 2 ** 53;
  }

  int(min: number, max: number): number {
    if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || min > max) {
      throw new RangeError(`int(${min}, ${max}) needs two whole numbers, the smaller one first`);
    }
    return min + Math.floor(this.float() * (max - min + 1));
  }

  chance(probability: number): boolean {
    return this.float() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new RangeError("pick needs at least one item");
    return items[Math.floor(this.float() * items.length)];
  }

  zipf(count: number, skew: number): number {
    if (!Number.isSafeInteger(count) || count < 1 || !Number.isFinite(skew) || skew < 0) {
      throw new RangeError(`zipf(${count}, ${skew}) needs a whole count of at least 1 and a skew of at least 0`);
    }
    return skew === 0 ? Math.floor(this.float() * count) : this.distribution(count, skew).draw(this);
  }

  private distribution(count: number, skew: number): Zipf {
    for (const known of this.distributions) if (known.count === count && known.skew === skew) return known;
    if (this.distributions.length === MAX_CACHED_DISTRIBUTIONS) this.distributions.pop();
    this.distributions.unshift(new Zipf(count, skew));
    return this.distributions[0];
  }

  private nextBits(): number {
    const { state } = this;
    const bits = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + bits;
    return bits;
  }
}
