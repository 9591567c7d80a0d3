/**
 * Takes sensors' readings in InfluxDB's line protocol, and raises an alert when one is missing.
 *
 *     readings,sensor=s17,site=north temperature=21.5,humidity=40.2 1735689600000000000
 *
 * Run it with HTTP as its input and point an agent at the server, or give it a file. To keep a week of readings, and
 * hourly aggregates of each sensor after that:
 *
 *     --archive 'readings=history#retention=7d&downsample=1h&by=site,sensor'
 */
import { job, t } from "millrace";

const READING = {
  time: t.timestamp,
  time_ns: t.bigint,
  sensor: t.text,
  site: t.text,
  temperature: t.float,
  humidity: t.float,
};
const SENSOR = { sensor: t.text, site: t.text };

/** A sensor leaves this relation when its latest reading is more than a minute old. */
const SILENT = "Select Dstream(Distinct sensor, site) From readings [Range 1 Minute]";

const SITES = ["north", "east", "south", "west"];
const START = Date.UTC(2025, 0, 1);
const PERIOD_MS = 10_000;
const DAY_MS = 86_400_000;

export default job("sensors", (j) => {
  // Agents gather readings for some seconds before they send them.
  const readings = j.stream("readings", READING, { time: "time", slack: "15s" });

  j.query("silent", SENSOR, SILENT).output("alerts");

  // The sensors take turns, every ten seconds. In each five minutes one is down, and its neighbour reports twice.
  const settings = { sensors: t.int.default(50) };
  readings.generator("building", { events: 100_000, settings }, (draw, { sensors }) => {
    const due = START + Math.floor((draw.index * PERIOD_MS) / sensors);
    const down = (Math.floor((due - START) / 300_000) * 7) % sensors;
    const turn = draw.index % sensors;
    const number = turn === down ? (turn + 1) % sensors : turn;
    const time = due + draw.int(0, 2000);
    const warmth = 4 * Math.sin((2 * Math.PI * (time - START)) / DAY_MS);
    return {
      time,
      time_ns: BigInt(time) * 1_000_000n + BigInt(draw.int(0, 999_999)),
      sensor: `s${number}`,
      site: SITES[number % SITES.length],
      temperature: Math.round(10 * (18 + (number % 5) + warmth) + draw.int(-3, 3)) / 10,
      humidity: Math.round(10 * (45 - 2 * warmth) + draw.int(-10, 10)) / 10,
    };
  });
});
