/**
 * Each flight takes an aircraft from one airport to another, and aborts if its origin has none.
 *
 * For real input, give it `data/flights-20k.json` of the npm package vega-datasets.
 */
import { abort, job, t } from "millrace";

const AIRPORTS = ["ORD", "ATL", "DFW", "LAX", "PHX", "DEN", "LAS", "MSP", "DTW", "SFO", "BOS", "SEA", "MIA", "JFK"];
const FIRST_DEPARTURE = Date.UTC(2001, 0, 1);
const MINUTE_MS = 60_000;

export default job("fleet", { params: { aircraft: t.int.default(5) } }, (j, params) => {
  const flights = j.stream("flights", { date: t.timestamp, origin: t.text, destination: t.text }, { time: "date" });
  const airports = j.table("airports", {
    key: { code: t.text },
    columns: { aircraft: t.int.default(params.aircraft) },
  });

  flights
    .transact("fly", {
      access: (op) => ({
        depart: op.modify(
          airports,
          (flight) => flight.origin,
          (airport) => (airport.aircraft > 0 ? --airport.aircraft : abort("no aircraft")),
        ),
        arrive: op.modify(
          airports,
          (flight) => flight.destination,
          (airport) => ++airport.aircraft,
        ),
      }),
      output: { origin: t.text, destination: t.text, committed: t.bool },
      postprocess: ({ origin, destination }, { committed }) => ({ origin, destination, committed }),
    })
    .output("results");

  flights.generator("timetable", { events: 100_000, settings: { skew: t.float.default(0.6) } }, (draw, { skew }) => {
    const origin = draw.zipf(AIRPORTS.length, skew);
    const drawn = draw.zipf(AIRPORTS.length, skew);
    const destination = drawn === origin ? (origin + 1) % AIRPORTS.length : drawn;
    return {
      date: FIRST_DEPARTURE + draw.index * MINUTE_MS,
      origin: AIRPORTS[origin],
      destination: AIRPORTS[destination],
    };
  });
});
