import type { Latencies } from "@millrace/shared";
import type { RunSummary } from "../api/run-types.ts";
import { mergeInvocations, mergeLatencies } from "./merge-spans.ts";
import { percentilesOf, type Span } from "./span.ts";

const SPARKLINE_POINTS = 40;
const FIRST_STRETCH_MS = 20;
const RECENT_MS = 5000;

/** The few figures of a run's history that lists of runs show. */
export class RecentFigures {
  /** Of equal length, which doubles whenever there are too many. The last may be unfinished. */
  private stretches: { durationMs: number; events: number }[] = [];
  private stretchMs = FIRST_STRETCH_MS;
  /** Those with latencies, up to the last. */
  private timed: Span[] = [];

  add(spans: readonly Span[]): void {
    for (const span of spans) {
      this.addEvents(span.toAt - span.fromAt, span.events);
      if (span.latencies.transactions ?? span.latencies.queries ?? span.invocations.some(({ latencies }) => latencies))
        this.timed = [...this.timed.filter(({ toAt }) => toAt > span.toAt - RECENT_MS), span];
    }
  }

  get summary(): Pick<RunSummary, "sparkline" | "latencyP99Ms"> {
    const whole = this.stretches.filter(({ durationMs }) => durationMs >= this.stretchMs / 2);
    const merged = (kind: keyof Span["latencies"]): Latencies | null =>
      this.timed.map(({ latencies }) => latencies[kind]).reduce(mergeLatencies, null);
    const calls = this.timed.map(({ invocations }) => invocations).reduce(mergeInvocations, []);
    const parts = [merged("transactions"), merged("queries"), ...calls.map(({ latencies }) => latencies)];
    const p99s = parts.flatMap((latencies) => percentilesOf(latencies)?.p99 ?? []);
    return {
      sparkline: whole.map(({ durationMs, events }) => Math.round((1000 * events) / durationMs)),
      // All count from an event's arrival, so the longest is the nearest to the whole way through the job.
      latencyP99Ms: p99s.length > 0 ? Math.max(...p99s) : undefined,
    };
  }

  private addEvents(durationMs: number, events: number): void {
    const last = this.stretches.at(-1);
    if (last && last.durationMs < this.stretchMs) {
      last.durationMs += durationMs;
      last.events += events;
    } else if (this.stretches.push({ durationMs, events }) > SPARKLINE_POINTS) {
      this.stretchMs *= 2;
      for (const stretch of this.stretches.splice(0)) this.addEvents(stretch.durationMs, stretch.events);
    }
  }
}
