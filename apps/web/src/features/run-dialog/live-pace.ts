import type { StreamDescription } from "@millrace/shared";

const LIVE_SECONDS = 3600;
/** Of all streams together: enough to fill the charts, and light on a laptop. */
const MOST_EVENTS_PER_SECOND = 2000;
/** A job that asks for few events has costly ones, so its own number of them is spread over at least this long. */
const LEAST_SECONDS = 10;

export interface Pace {
  name: string;
  events: number;
  rate: number;
}

/** Paces one generator of each stream for an hour. Their rates keep their proportions, so their times stay together. */
export function livePace(streams: StreamDescription[], chosen = new Map<string, string>()): Map<string, Pace> {
  const generators = streams.flatMap(({ name: stream, generators }) => {
    const generator = generators.find(({ name }) => name === chosen.get(stream)) ?? generators.at(0);
    return generator && generator.events > 0 ? [{ stream, ...generator }] : [];
  });
  const total = generators.reduce((sum, { events }) => sum + events, 0);
  const seconds = Math.max(LEAST_SECONDS, total / MOST_EVENTS_PER_SECOND);
  return new Map(
    generators.map(({ stream, name, events }) => {
      const rate = Number((events / seconds).toPrecision(6));
      return [stream, { name, rate, events: Math.ceil(rate * LIVE_SECONDS) }];
    }),
  );
}
