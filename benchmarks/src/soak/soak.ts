// The fraud example under HTTP load, with its monitor open, while its processes are killed:
//
//   tenths   1   2   3   4   5   6   7   8   9   10
//   kills    x   x   x                           x
//   memory                           early   late
import { formatCount, type BenchOptions, type Section } from "millrace/bench";
import { deepStrictEqual } from "node:assert";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { openMonitor, Studio } from "../studio.ts";
import { footprintFigures, sampleFootprint } from "./footprint.ts";
import { FraudModel, PARAMS } from "./fraud-model.ts";
import { Killer } from "./killer.ts";
import { EVENTS_PER_SECOND, PRODUCERS, Producers } from "./producers.ts";
import { verify } from "./verify.ts";

const SOAK_MS = 20 * 60_000;

export async function soak({ scale }: BenchOptions): Promise<Section> {
  const folder = mkdtempSync(join(tmpdir(), "millrace-soak-"));
  const studio = await Studio.open();
  try {
    return await soakIn(studio, join(folder, "alerts.jsonl"), SOAK_MS * scale);
  } finally {
    await studio.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

async function soakIn(studio: Studio, sinkPath: string, durationMs: number): Promise<Section> {
  const { id: jobId, name } = await studio.mutate<{ id: number; name: string }>("jobs.create", { example: "fraud" });
  const newToken = async (scope: string): Promise<string> =>
    (await studio.mutate<{ secret: string }>("tokens.create", { jobId, label: scope, scope })).secret;
  const { id: runId } = await studio.mutate("runs.start", {
    jobId,
    params: Object.fromEntries(Object.entries(PARAMS).map(([param, value]) => [param, String(value)])),
    inputs: { payments: { kind: "http" } },
    // The default would take this load most of an hour to fill, and the soak would never see the outbox trimmed.
    sinks: [{ kind: "file", output: "alerts", path: sinkPath, keepBytes: 2 ** 20 }],
  });
  const model = new FraudModel();
  const url = `${studio.server.origin}/jobs/${name}`;
  const producers = new Producers(
    { url, ingestToken: await newToken("ingest"), readToken: await newToken("read") },
    model,
  );
  const page = await studio.newPage();
  const pageErrors: string[] = [];
  page.on("pageerror", (error) => pageErrors.push(error.message));

  const killer = new Killer(studio.server, Math.max(4000, durationMs / 80));
  const end = new AbortController();
  async function watchAndKill(): ReturnType<typeof sampleFootprint> {
    await openMonitor(page, `/jobs/${jobId}/runs/1`);
    const [samples] = await Promise.all([sampleFootprint(studio, page, durationMs), killOnSchedule()]);
    end.abort();
    return samples;
  }
  async function killOnSchedule(): Promise<void> {
    await killer.killFor(0.3 * durationMs);
    await delay(0.6 * durationMs);
    await killer.killFor(0.1 * durationMs);
  }
  const [samples] = await Promise.all([watchAndKill(), producers.run(end.signal)]);
  await verify({ studio, page, runId, sinkPath }, model);
  deepStrictEqual(pageErrors, []);

  const [{ job, server, both }, { posts, retries, replayed, lookups }] = [killer.counts, producers.counts];
  return {
    title: `The fraud example for ${durationMs / 60_000} min, with ${PRODUCERS} producers at ${formatCount(EVENTS_PER_SECOND)} events/s`,
    notes: [
      `Kills: ${job} of the job's process, ${server} of the server, and ${both} of both.`,
      `${formatCount(model.totals.events)} payments in ${formatCount(posts)} posts raised ${formatCount(model.alerts.length)} alerts.`,
      `Requests sent again: ${formatCount(retries)}. Posts among them that had been taken already: ${formatCount(replayed)}.`,
      `The totals, the monitor, ${formatCount(lookups)} lookups, the table, the sink and the stored output all agree with the model.`,
    ],
    figures: footprintFigures(samples),
  };
}
