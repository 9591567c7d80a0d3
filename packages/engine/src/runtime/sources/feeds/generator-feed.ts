import { performance } from "node:perf_hooks";
import { setTimeout } from "node:timers/promises";
import type { GeneratorInput } from "@millrace/shared";
import type { JobModule } from "../../../compiler/job-module.ts";
import type { SourceNode } from "../../../plan/plan.ts";
import { EventMaker, type GeneratorBookmark } from "./event-maker.ts";
import type { Arrival, Feed, Stretch } from "./feed.ts";
import { GeneratorTuner } from "./generator-tuner.ts";

export function generatorFeed(node: SourceNode, input: GeneratorInput, module: JobModule): Feed {
  const newMaker = (): EventMaker => new EventMaker(node, input, module);
  const { identity, name } = newMaker();
  const tuner = new GeneratorTuner(input, newMaker, name);
  const closed = new AbortController();
  return {
    kind: "generated",
    label: "generator",
    tuner,
    identify: () => ({ identity }),
    read(after, stretches = []) {
      const maker = newMaker();
      if (after) maker.bookmark = after as GeneratorBookmark;
      const { rate } = tuner.inForce(stretches.at(-1)?.tuning);
      return rate === null ? atOnce(maker, stretches) : paced(maker, rate, stretches, closed.signal);
    },
    close: () => closed.abort(),
  };
}

function arrivalOf(maker: EventMaker, upTo?: number): Arrival {
  return { rows: maker.next(upTo), progress: maker.made / maker.count, bookmark: maker.bookmark };
}

/** Makes the logged events again, each under the settings that it had, and leaves the maker with the last of them. */
function* again(maker: EventMaker, stretches: readonly Stretch[]): Iterable<Arrival> {
  for (const { tuning, upTo } of stretches) {
    if (tuning) maker.tune(maker.stillDeclared(tuning.settings));
    while (maker.made < upTo) yield arrivalOf(maker, upTo);
  }
}

function* atOnce(maker: EventMaker, stretches: readonly Stretch[]): Iterable<Arrival> {
  yield* again(maker, stretches);
  while (maker.made < maker.count) yield arrivalOf(maker);
}

/** Open loop: each event is due at its own moment, and counts as waiting from then on, however far behind the job is. */
async function* paced(
  maker: EventMaker,
  perSecond: number,
  stretches: readonly Stretch[],
  signal: AbortSignal,
): AsyncIterable<Arrival> {
  yield* again(maker, stretches);
  const startMs = performance.now() - (1000 * maker.made) / perSecond;
  const dueMsOf = (event: number): number => startMs + (1000 * event) / perSecond;
  for (let isBehind = false; maker.made < maker.count;) {
    const from = maker.made;
    if (!isBehind) await setTimeout(Math.max(0, dueMsOf(from) - performance.now()), undefined, { signal });
    const due = Math.floor(((performance.now() - startMs) * perSecond) / 1000) + 1;
    if (due <= from) continue;
    const arrival = arrivalOf(maker, due);
    isBehind = maker.made < due;
    yield { ...arrival, dueMs: new Float64Array(arrival.rows.length).map((_, at) => dueMsOf(from + at)) };
  }
}
