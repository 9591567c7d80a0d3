import { performance } from "node:perf_hooks";
import { PassThrough } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { recordAt, startRun, type CompiledJob, type OutputSlice, type Run, type RunOptions } from "@millrace/engine";

export type Result = Readonly<Record<string, unknown>>;

/** Some events, each with its result, and the time from the first one's arrival to the last result. */
export interface Lap {
  readonly ms: number;
  /** In the order of their events. */
  readonly results: readonly Result[];
}

export interface Caller {
  readonly name: string;
  lap(events: readonly object[], intervalMs: number): Promise<Lap>;
  close(): Promise<unknown>;
}

/** A job with one stream, which has the time column `ts`, and a result for each event. It stays up between laps. */
export class InvokeRun implements Caller {
  readonly run: Run;
  private readonly input = new PassThrough({ objectMode: true });
  private nextTs = 0;
  private receive: (slices: readonly OutputSlice[]) => void = () => {};

  constructor(
    readonly name: string,
    job: CompiledJob,
    stream: string,
    options: RunOptions,
  ) {
    const inputs = { [stream]: { kind: "events", events: this.input } } as const;
    this.run = startRun(job, { ...options, inputs, onOutput: (slices) => this.receive(slices) });
  }

  /** Throws if a call failed, or if a scheme that must keep order didn't. */
  async lap(untimed: readonly object[], intervalMs: number): Promise<Lap> {
    const events = untimed.map((event) => ({ ts: this.nextTs++, ...event }));
    const received: OutputSlice[] = [];
    let missing = events.length;
    const ended = new Promise<number>((resolve) => {
      this.receive = (slices) => {
        received.push(...slices);
        for (const { from, to } of slices) missing -= to - from;
        if (missing === 0) resolve(performance.now());
      };
    });
    const startMs = performance.now();
    for (let sent = 0; sent < events.length;) {
      if (sent > 0) await setTimeout(Math.max(0, startMs + sent * intervalMs - performance.now()));
      const due = intervalMs === 0 ? events.length : Math.floor((performance.now() - startMs) / intervalMs) + 1;
      this.input.write(events.slice(sent, due));
      sent = Math.max(sent, due);
    }
    const endMs = await Promise.race([ended, this.run.finished.then(() => NaN)]);
    return { ms: endMs - startMs, results: this.checked(received, events[0].ts) };
  }

  close(): Promise<unknown> {
    this.input.end();
    return this.run.finished;
  }

  private checked(slices: readonly OutputSlice[], firstTs: number): Result[] {
    const results = slices.flatMap(({ fields, rows, from, to }) =>
      Array.from({ length: to - from }, (_, at) => recordAt(fields, rows, from + at)),
    );
    if (this.run.settings.scheme === "atsi") results.sort((a, b) => Number(a.ts) - Number(b.ts));
    const wrong = results.find(({ ts, error }, at) => ts !== firstTs + at || error !== null);
    if (wrong)
      throw new Error(`${this.name} went wrong at ${String(wrong.ts)}: ${String(wrong.error ?? "out of order")}`);
    return results;
  }
}

/** For each round, the items in another order, so that none always follows the same one. */
export function inTurn<Item>(items: readonly Item[], round: number): Item[] {
  const rotated = items.map((_, at) => items[(at + (round >> 1)) % items.length]);
  return round % 2 === 0 ? rotated : rotated.reverse();
}

/** Whole numbers from `min` to `max`, the same ones every time. */
export function scattered(count: number, min: number, max: number): number[] {
  let state = 1;
  return Array.from(
    { length: count },
    () => min + Math.floor(((state = (state * 48_271) % 0x7fffffff) / 0x7fffffff) * (max - min + 1)),
  );
}
