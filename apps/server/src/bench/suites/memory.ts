import { formatCount } from "@millrace/shared/counts";
import { atMost, figure, median, type Section } from "../figures.ts";
import { COLUMN, ledgerWorkload, startingAt, withColumn } from "../ledger-workload.ts";
import { LiveRun } from "../live-run.ts";
import type { BenchOptions, Part } from "../suite.ts";
import { cut, generate, scaled } from "../workload.ts";

const KEYS = 10_000_000;
const EVENTS = 100_000_000;
const SEGMENT_SIZE = 100_000;
/** The events of the long run repeat after this many segments, with later timestamps. */
const DISTINCT_SEGMENTS = 10;
const BYTES_PER_MB = 1e6;

const WHOLE_PROCESS = "Resident memory of a whole process under adaptive, with Node itself and the input.";

async function* manyKeys({ scale }: BenchOptions): AsyncIterable<Section> {
  const workload = await ledgerWorkload(0, scale);
  const size = scaled(SEGMENT_SIZE, scale);
  const keys = size * (KEYS / SEGMENT_SIZE);
  const deposits = generate(workload, { events: size, settings: { deposits: "1", keys: "1" } });
  const live = new LiveRun(workload, "adaptive");
  for (let first = 0; first < keys; first += size) {
    await live.time(withColumn(startingAt(deposits, first), COLUMN.dst, (row) => first + row));
  }
  const peakMb = (process.resourceUsage().maxRSS * 1024) / BYTES_PER_MB;
  await live.end();

  const accounts = live.run.tables().find((table) => table.name === "accounts");
  if (accounts?.rowCount !== keys) throw new Error(`${keys} accounts were opened, but ${accounts?.rowCount} exist`);
  yield {
    title: `${formatCount(keys)} keys in one table`,
    notes: [WHOLE_PROCESS],
    figures: [
      figure("the table", "MB", [accounts.sizeBytes / BYTES_PER_MB]),
      figure("peak", "MB", [peakMb], atMost(1000)),
    ],
  };
}

async function* manyEvents({ scale }: BenchOptions): AsyncIterable<Section> {
  const workload = await ledgerWorkload(0, scale);
  const size = scaled(SEGMENT_SIZE, scale);
  const count = EVENTS / SEGMENT_SIZE;
  const segments = cut(generate(workload, { events: size * DISTINCT_SEGMENTS }), size);
  const live = new LiveRun(workload, "adaptive");
  const residentMb: number[] = [];
  for (let at = 0; at < count; at++) {
    await live.time(startingAt(segments[at % DISTINCT_SEGMENTS], at * size));
    residentMb.push(process.memoryUsage.rss() / BYTES_PER_MB);
  }
  await live.end();

  const { committed, aborted } = live.run.totals();
  if (committed + aborted !== count * size) throw new Error(`${committed + aborted} of ${count * size} events ran`);
  const early = residentMb.slice(count / 10, count / 5);
  const late = residentMb.slice(-count / 10);
  yield {
    title: `${formatCount(count * size)} events on a fixed set of keys`,
    notes: [WHOLE_PROCESS],
    figures: [
      figure("second tenth of the run", "MB", early),
      figure("last tenth of the run", "MB", late),
      figure("last ÷ second", "×", [median(late) / median(early)], atMost(1.1)),
    ],
  };
}

export const PARTS: readonly Part[] = [manyKeys, manyEvents];
