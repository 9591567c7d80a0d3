import type { Rows } from "@millrace/engine";
import type { Laps } from "./figures.ts";

/** A digest of each output and table, by name. */
export type Answer = Record<string, string>;

/** The engine under one strategy, or a baseline. */
export interface Contender<Segment = Rows> {
  readonly name: string;
  /** Processes the next events, and gives the milliseconds from handing them over to their last result. */
  time(segment: Segment): Promise<number>;
  finish(): Promise<Answer>;
}

/** What a race needs of a course. A segment is some events, in whatever form the contenders take them. */
export interface Track<Segment> {
  readonly workload?: { readonly prelude?: readonly Segment[] };
  readonly warmUp: readonly Segment[];
  readonly stages: readonly { readonly name: string; readonly segments: readonly Segment[] }[];
}

/** Takes the contenders through a course in turns, a segment each. It throws if their answers differ. */
export async function race<Segment extends { readonly length: number }>(
  course: Track<Segment>,
  contenders: readonly Contender<Segment>[],
): Promise<Laps[]> {
  const warmUp = [...(course.workload?.prelude ?? []), ...course.warmUp];
  for (const segment of warmUp) for (const contender of contenders) await contender.time(segment);

  const order = [...contenders];
  const results: Laps[] = [];
  for (const { name, segments } of course.stages) {
    const timesMs = Object.fromEntries(contenders.map((contender) => [contender.name, new Array<number>()]));
    for (const segment of segments) {
      for (const contender of order) timesMs[contender.name].push(await contender.time(segment));
      // Whoever goes first finds the events outside the cache.
      order.push(...order.splice(0, 1));
    }
    results.push({ stage: name, events: segments.map((segment) => segment.length), timesMs });
  }
  await finishAndCompare(contenders);
  return results;
}

export async function finishAndCompare([first, ...others]: readonly Contender<never>[]): Promise<void> {
  const expected = await first.finish();
  for (const other of others) {
    const answer = await other.finish();
    for (const part of Object.keys({ ...expected, ...answer })) {
      if (answer[part] === expected[part]) continue;
      throw new Error(`${other.name} and ${first.name} disagree on ${part}: ${answer[part]} against ${expected[part]}`);
    }
  }
}
