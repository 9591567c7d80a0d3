import { MINUS, ZERO } from "../bytes/ascii.ts";
import { toBigInt } from "../values/plain-forms.ts";

export type Precision = "ns" | "us" | "ms" | "s" | "m" | "h";

const NS_PER_MS = 1_000_000n;
const NANOSECONDS: Readonly<Record<Precision, number>> = { ns: 1, us: 1e3, ms: 1e6, s: 1e9, m: 6e10, h: 3.6e12 };
/** Any time below this fits 64 bits as nanoseconds. */
const SURE_TO_FIT_MS = 9_223_372_036_854;
const MAX_DIGITS = 40;

/** Reads the times of points whose precision is known. It holds the latest. */
export class PointTime {
  /** Rounded down. */
  ms = 0;
  private restNs = 0;
  private cachedNs: bigint | null = null;
  /** Where the latest stood in the bytes. The length is 0 if it wasn't read from them. */
  private start = 0;
  private length = 0;
  private readonly unitNs: number;
  private readonly unitMs: number;
  private readonly digitsBelowMs: number;

  constructor(precision: Precision) {
    this.unitNs = NANOSECONDS[precision];
    this.unitMs = Math.max(1, this.unitNs / 1e6);
    this.digitsBelowMs = precision === "ns" ? 6 : precision === "us" ? 3 : 0;
  }

  get nanoseconds(): bigint {
    // Saying that 64 bits do lets the compiler use machine words.
    return (this.cachedNs ??= BigInt.asIntN(64, toBigInt(this.ms) * NS_PER_MS + toBigInt(this.restNs)));
  }

  /** With the fraction of a millisecond, as far as a float holds it. */
  get exactMs(): number {
    return this.ms + this.restNs / 1e6;
  }

  set(ms: number): void {
    this.ms = ms;
    this.restNs = this.length = 0;
    this.cachedNs = null;
  }

  /** Points in a row often share their time. If the latest stands at `at` of the same bytes too, its end; else −1. */
  endOfRepeat(view: DataView, at: number): number {
    const { start, length } = this;
    if (length < 4 || at + length > view.byteLength) return -1;
    for (let offset = length - 4; offset > 0; offset -= 4)
      if (view.getInt32(at + offset, true) !== view.getInt32(start + offset, true)) return -1;
    return view.getInt32(at, true) === view.getInt32(start, true) ? at + length : -1;
  }

  /** Takes a whole number. False if its nanoseconds don't fit 64 bits. */
  read(bytes: Buffer, start: number, end: number): boolean {
    this.length = 0;
    this.cachedNs = null;
    if (bytes[start] === MINUS) return this.readSlowly(bytes, start, end);
    const msEnd = end - this.digitsBelowMs;
    let count = 0;
    let rest = 0;
    let at = start;
    for (; at < msEnd; at++) count = count * 10 + (bytes[at] - ZERO);
    for (; at < end; at++) rest = rest * 10 + (bytes[at] - ZERO);
    this.ms = count * this.unitMs;
    this.restNs = rest * this.unitNs;
    if (this.ms >= SURE_TO_FIT_MS) return this.readSlowly(bytes, start, end);
    this.start = start;
    this.length = end - start;
    return true;
  }

  private readSlowly(bytes: Buffer, start: number, end: number): boolean {
    if (end - start > MAX_DIGITS) return false;
    const nanoseconds = BigInt(bytes.toString("latin1", start, end)) * BigInt(this.unitNs);
    const rest = ((nanoseconds % NS_PER_MS) + NS_PER_MS) % NS_PER_MS;
    this.ms = Number((nanoseconds - rest) / NS_PER_MS);
    this.restNs = Number(rest);
    return BigInt.asIntN(64, nanoseconds) === nanoseconds;
  }
}
