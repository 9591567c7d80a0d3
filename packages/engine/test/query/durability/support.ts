import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { SCHEDULERS } from "@millrace/shared";
import { Recording, scratchFolder } from "../../support/crash-job.ts";
import { FaultyDisk } from "../../support/faulty-disk.ts";
import { liveInput } from "../../support/run-job.ts";
import { compileScript, eventually, seeded } from "../runtime/support.ts";

const CRASH = new Error("The test has crashed the job");

export function filesOf(texts) {
  const folder = scratchFolder();
  const inputs = Object.entries(texts).map(([name, text]) => {
    writeFileSync(join(folder, `${name}.csv`), text);
    return [name, { kind: "file", path: join(folder, `${name}.csv`) }];
  });
  return Object.fromEntries(inputs);
}

/** Another scheduler and other bounds for each attempt. */
export function settingsOf(seed, attempt, batchSizes = [1, 2, 3, 7]) {
  const draw = seeded(1000 * seed + 37 * attempt);
  return {
    scheduler: SCHEDULERS[(seed + attempt) % SCHEDULERS.length],
    batchSize: batchSizes[draw(batchSizes.length)],
    queueRows: batchSizes[draw(batchSizes.length)],
    quantumMs: 0.01,
  };
}

/** Counts, by kind, the operators that a run was resumed with rows in, and as `queue` those with rows waiting. */
function countRestored(run, counts) {
  const kinds = new Map(run.describe().topology.nodes.map(({ id, kind }) => [id, kind]));
  for (const { id, synopsisRows, queuedRows } of run.queries.operators())
    for (const kind of [synopsisRows > 0 && kinds.get(id), queuedRows > 0 && "queue"].filter(Boolean))
      counts[kind] = (counts[kind] ?? 0) + 1;
}

/** Runs a job that puts out `lineCount` lines, and crashes it at the very cut of a snapshot at `relays` points among them. */
export async function runInRelays(compiled, optionsOf, { seed, lineCount, relays = 4, restored = {} }) {
  const [dataDir, recording, draw] = [scratchFolder(), new Recording(), seeded(seed)];
  for (let attempt = 0; ; attempt++) {
    const cutAt = attempt < relays ? ((attempt + draw(100) / 100) * lineCount) / relays : Infinity;
    let isDue = false;
    const run = recording.start(compiled, {
      ...optionsOf(attempt),
      dataDir,
      disk: new FaultyDisk(seed),
      onOpen: (durability) => durability.beforeSnapshot(async () => void (isDue && run.abort(CRASH))),
      onOutput() {
        if (isDue || recording.lines.length < cutAt) return;
        isDue = true;
        run.snapshot().catch(() => {});
      },
    });
    await run.started;
    countRestored(run, restored);
    const result = await recording.resultOf(run).catch((error) => (error === CRASH ? null : Promise.reject(error)));
    if (result) return result;
  }
}

/** A durable job on live streams, which a test starts, feeds, crashes and edits by hand. */
export function liveJob(streams = ["S"], tables = {}) {
  const [dataDir, recording] = [scratchFolder(), new Recording()];
  let feeds;
  const job = {
    dataDir,
    recording,
    /** What the last deploy did to each query. */
    effects: null,
    async start(code, { names = streams, ...options } = {}) {
      feeds = Object.fromEntries(names.map((name) => [name, liveInput()]));
      const inputs = { ...tables, ...Object.fromEntries(names.map((name) => [name, feeds[name].input])) };
      const compiled = typeof code === "string" ? await compileScript(code) : code;
      job.disk = new FaultyDisk(1);
      job.run = recording.start(compiled, { dataDir, disk: job.disk, idleTimeoutMs: 600_000, inputs, ...options });
      job.run.finished.catch(() => {});
      await job.run.started;
    },
    async deploy(code, { dropData = true, ...options } = {}) {
      job.run.stop();
      await job.run.finished.catch(() => {});
      const onDiff = ({ changes }) => {
        job.changes = changes.filter(({ subject }) => subject === "query");
        job.effects = Object.fromEntries(job.changes.map(({ name, effect }) => [name, effect]));
      };
      await job.start(code, { ...options, redeploy: { dropData, onDiff } });
    },
    /** Resolves once the job has taken so many of them. */
    async send(events, stream = Object.keys(feeds)[0], count = events.length) {
      await eventually(() => job.run.durability().state === "running" || Promise.reject(new Error("It replays")));
      const wanted = job.run.totals().events + count;
      feeds[stream].send(...events);
      await eventually(() => job.run.totals().events === wanted || Promise.reject(new Error("Events are missing")));
    },
    async crash() {
      job.disk.cutPower();
      job.run.abort(CRASH);
      await job.run.finished.catch(() => {});
    },
    end() {
      for (const feed of Object.values(feeds)) feed.end();
      return job.run.finished;
    },
    /** Each line as `[ts, …values]`, and then the diff of a relation. */
    of: (name) =>
      recording.lines
        .filter(({ output }) => output === name)
        .map(({ ts, row, diff }) => [ts, ...Object.values(row), ...(diff ? [diff] : [])]),
  };
  return job;
}
