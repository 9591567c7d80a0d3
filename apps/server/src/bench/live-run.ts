import { EventEmitter, on } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { startRun, type OutputSlice, type Rows, type Run, type RunOptions } from "@millrace/engine";
import type { Strategy } from "@millrace/shared";
import { Digest } from "./digest.ts";
import type { Answer, Contender } from "./race.ts";
import { THREADS } from "./suite.ts";
import { cut, slice, type Workload } from "./workload.ts";

/**
 * One long run of the engine that is fed a segment at a time. A new run has new threads and newly generated code,
 * so it can only be warmed up from the inside.
 */
export class LiveRun implements Contender {
  readonly run: Run;
  private readonly input = new EventEmitter();
  private readonly outputs = new Map<string, Digest>();
  /** Output that is hashed once the clock has stopped. */
  private unhashed: OutputSlice[] = [];
  private onResults: (count: number) => void = () => {};

  constructor(
    private readonly workload: Workload,
    strategy: Strategy,
    threads = THREADS,
    readonly name: string = strategy,
    options: RunOptions = {},
    start = startRun,
  ) {
    const { job, params, stream, batchSize } = workload;
    this.run = start(job, {
      ...options,
      params,
      inputs: { [stream]: { kind: "rows", rows: rowsFrom(on(this.input, "rows", { close: ["end"] })) } },
      settings: { strategy, threads, batchSize },
      onOutput: (slices) => {
        void options.onOutput?.(slices);
        this.receive(slices);
      },
    });
    // Whichever call comes next reports a failure.
    this.run.finished.catch(() => {});
  }

  async time(segment: Rows): Promise<number> {
    const batches = cut(segment, this.workload.batchSize);
    const startMs = performance.now();
    const answered = this.awaitResults(segment.length);
    for (const batch of batches) this.input.emit("rows", batch);
    const endMs = await answered;
    this.hashOutputs();
    return endMs - startMs;
  }

  /** Feeds events when they are due, however far behind the job is, and gives each one's time from due to output. */
  async latenciesMs(segment: Rows, eventsPerSecond: number): Promise<Float64Array> {
    const latencies = new Float64Array(segment.length);
    const intervalMs = 1000 / eventsPerSecond;
    const startMs = performance.now();
    const answered = this.awaitResults(segment.length, (from, to, nowMs) => {
      for (let event = from; event < to; event++) latencies[event] = nowMs - (startMs + event * intervalMs);
    });
    await Promise.all([answered, this.feedPaced(segment, startMs, intervalMs)]);
    this.hashOutputs();
    return latencies;
  }

  /** Ends the input, and throws unless the job took every event. */
  async end(): Promise<void> {
    this.input.emit("end");
    const { rejected, late, errors } = await this.run.finished;
    if (rejected + late + errors > 0) {
      throw new Error(`${this.name} had ${rejected} rejected events, ${late} late ones and ${errors} errors`);
    }
  }

  async finish(): Promise<Answer> {
    await this.end();
    this.hashOutputs();
    const answer: Answer = {};
    for (const [output, digest] of this.outputs) answer[`output ${output}`] = digest.toString();
    for (const table of this.run.tables()) {
      const digest = new Digest();
      for (const { key, row } of table.rows()) {
        for (const value of key) digest.add(value);
        for (const { name } of table.fields) digest.add(row[name]);
      }
      answer[`table ${table.name}`] = digest.toString();
    }
    return answer;
  }

  private async feedPaced(segment: Rows, startMs: number, intervalMs: number): Promise<void> {
    for (let fed = 0; fed < segment.length; await sleep(1)) {
      const due = Math.min(Math.floor((performance.now() - startMs) / intervalMs) + 1, segment.length);
      if (due > fed) this.input.emit("rows", slice(segment, fed, due));
      fed = due;
    }
  }

  /** Resolves to the time at which the last of the next `count` results arrived. */
  private awaitResults(count: number, observe?: (from: number, to: number, nowMs: number) => void): Promise<number> {
    return new Promise((resolve, reject) => {
      let received = 0;
      this.onResults = (more) => {
        const nowMs = performance.now();
        observe?.(received, received + more, nowMs);
        received += more;
        if (received >= count) resolve(nowMs);
      };
      this.run.finished.then(() => reject(new Error(`${this.name} ended with results missing`)), reject);
    });
  }

  private receive(slices: readonly OutputSlice[]): void {
    let results = 0;
    for (const part of slices) {
      this.unhashed.push(part);
      if (part.output === "results") results += part.to - part.from;
    }
    this.onResults(results);
  }

  private hashOutputs(): void {
    for (const { output, rows, from, to } of this.unhashed) {
      const digest = this.outputs.get(output) ?? new Digest();
      this.outputs.set(output, digest);
      for (let row = from; row < to; row++) for (const column of rows.columns) digest.add(column[row]);
    }
    this.unhashed = [];
  }
}

async function* rowsFrom(emitted: AsyncIterable<Rows[]>): AsyncIterable<Rows> {
  for await (const [rows] of emitted) yield rows;
}
