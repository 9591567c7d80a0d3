import { formatCount } from "@millrace/shared/counts";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startRun, type Rows } from "@millrace/engine";
import type { SinkSettings } from "@millrace/shared";
import { atMost, figure, median, type Section } from "../figures.ts";
import { ledgerWorkload, startingAt } from "../ledger-workload.ts";
import { THREADS, type BenchOptions, type Part } from "../suite.ts";
import { cut, generate, scaled } from "../workload.ts";

const SEGMENTS = 200;
const SEGMENT_SIZE = 100_000;
/** The events repeat after this many segments, with later timestamps. */
const DISTINCT_SEGMENTS = 10;
const BYTES_PER_MB = 1e6;

/** A durable ledger whose webhook takes the first request and never answers. */
async function stalled(title: string, settings: Partial<SinkSettings>, scale: number): Promise<Section> {
  const workload = await ledgerWorkload(0, scale);
  const size = scaled(SEGMENT_SIZE, scale);
  const segments = cut(generate(workload, { events: size * DISTINCT_SEGMENTS }), size);
  const residentMb: number[] = [];
  let onFed = (): void => {};
  const fed = new Promise<void>((resolve) => (onFed = resolve));
  async function* rows(): AsyncIterable<Rows> {
    for (let at = 0; at < SEGMENTS; at++) {
      yield* cut(startingAt(segments[at % DISTINCT_SEGMENTS], at * size), workload.batchSize);
      residentMb.push(process.memoryUsage.rss() / BYTES_PER_MB);
    }
  }

  const server = createServer(() => {}).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const dataDir = mkdtempSync(join(tmpdir(), "millrace-bench-"));
  try {
    let emitted = 0;
    const run = startRun(workload.job, {
      params: workload.params,
      inputs: { [workload.stream]: { kind: "rows", rows: rows() } },
      settings: { threads: THREADS, batchSize: workload.batchSize },
      dataDir,
      sinks: [{ kind: "webhook", output: "results", url, ...settings }],
      onOutput(slices) {
        for (const { from, to } of slices) emitted += to - from;
        if (emitted === SEGMENTS * size) onFed();
      },
    });
    await Promise.race([fed, run.finished]);
    run.stop();
    server.close().closeAllConnections();
    await run.finished;
    const [{ lag, deadLetters, waitingBytes }] = run.sinks.status();
    if (lag + deadLetters !== SEGMENTS * size)
      throw new Error(`${lag + deadLetters} of ${SEGMENTS * size} rows were kept`);

    const early = residentMb.slice(SEGMENTS / 5, (3 * SEGMENTS) / 10);
    const late = residentMb.slice(-SEGMENTS / 10);
    return {
      title: `${formatCount(SEGMENTS * size)} results for a webhook that never answers, ${title}`,
      notes: ["Resident memory of a whole process that runs the ledger durably, with Node itself and the input."],
      figures: [
        figure("waiting on disk at the end", "MB", [waitingBytes / BYTES_PER_MB]),
        figure("third tenth of the run", "MB", early),
        figure("last tenth of the run", "MB", late),
        figure("last ÷ third", "×", [median(late) / median(early)], atMost(1.1)),
      ],
    };
  } finally {
    rmSync(dataDir, { recursive: true, force: true });
  }
}

async function* waiting({ scale }: BenchOptions): AsyncIterable<Section> {
  yield await stalled("all waiting in the outbox", { maxBytes: Number.MAX_SAFE_INTEGER }, scale);
}

async function* deadLettering({ scale }: BenchOptions): AsyncIterable<Section> {
  const settings = { maxBytes: scaled(64 * BYTES_PER_MB, scale), whenFull: "dead-letter" } as const;
  yield await stalled("dead letters past the bound", settings, scale);
}

export const PARTS: readonly Part[] = [waiting, deadLettering];
