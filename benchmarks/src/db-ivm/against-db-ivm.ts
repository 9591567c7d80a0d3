import { atLeast, formatCount, race, speedRatio, throughputs, type BenchOptions, type Section } from "millrace/bench";
import { Random } from "../random.ts";
import { sameEachRound } from "../rounds.ts";
import { RANGE, type Case, type Trade } from "./cases.ts";
import { dbIvm, millrace, type Streams } from "./contenders.ts";

const EVENTS = 1e6;
/** For each stream. */
const EVENTS_PER_INSTANT = 100;
const TARGET = atLeast(3);

export async function* againstDbIvm(cases: readonly Case[], { rounds, scale }: BenchOptions): AsyncIterable<Section> {
  for (const query of cases) {
    const instants = Math.ceil((EVENTS * scale) / EVENTS_PER_INSTANT / query.streams.length);
    const length = instants * EVENTS_PER_INSTANT * query.streams.length;
    const events = (): Streams => generate(query, instants);
    const contenders = [await millrace(query, events), dbIvm(query, events)];
    const [laps] = await race(sameEachRound({ length }, rounds), contenders);
    yield {
      title: query.title,
      notes: [
        `${formatCount(length)} events over ${formatCount(query.items)} keys, ${EVENTS_PER_INSTANT} a stream at each tick, in windows of ${RANGE} ticks.`,
        "From events in memory to each tick's changes in memory, on one thread.",
      ],
      figures: [...throughputs(laps), speedRatio(laps, contenders[0].name, contenders[1].name, TARGET)],
    };
  }
}

function generate({ streams, items }: Case, instants: number): Streams {
  const random = new Random(0x9e3779b9);
  let id = 0;
  const trade = (): Trade => ({ id: id++, item: random.below(items), price: random.below(10_000) });
  const instant = (): Trade[] => Array.from({ length: EVENTS_PER_INSTANT }, trade);
  return streams.map(() => Array.from({ length: instants }, instant));
}
