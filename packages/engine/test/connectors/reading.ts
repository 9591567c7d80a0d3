import { setTimeout as sleep } from "node:timers/promises";
import { parseSourceUrl } from "@millrace/shared";
import { expect, onTestFinished, vi } from "vitest";
import { recordAt, rowsOf } from "../../src/columns/rows.ts";
import { createSource } from "../../src/connectors/create-source.ts";
import { Recording, scratchFolder } from "../support/crash-job.ts";
import { FaultyDisk, seededRandom } from "../support/faulty-disk.ts";
import { compile, jobOf, range } from "../support/run-job.ts";

const FIELDS = [
  { name: "ts", type: { kind: "int", nullable: false } },
  { name: "note", type: { kind: "text", nullable: true, defaultValue: null } },
];

export const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 5 });
export const upTo = (end, from = 0) => range(end - from, (at) => from + at);
export const jsonOf = (times) => times.map((ts) => JSON.stringify({ ts }));

/** Reads a source as a job would. `acknowledges` and `isPulling` can be switched off. */
export function read(url, after, { options, acknowledges = true } = {}) {
  const source = createSource(parseSourceUrl(url), {
    input: "in",
    fields: FIELDS,
    timeField: "ts",
    options,
    isDurable: true,
  });
  const seen = {
    rows: [],
    times: [],
    lines: [],
    rejected: [],
    troubles: [],
    backlogs: [],
    bookmark: after,
    acknowledges,
  };
  const reading = (async () => {
    for await (const { rows, lines = [], rejected = [], bookmark, backlog, trouble, acknowledge } of source.read(
      after,
    )) {
      for (let row = 0; row < rows.length; row++) {
        seen.rows.push(recordAt(FIELDS, rows, row));
        seen.times.push(rows.columns[0][row]);
        seen.lines.push(lines[row]);
      }
      seen.largestPiece = Math.max(seen.largestPiece ?? 0, rows.length);
      seen.rejected.push(...rejected);
      seen.backlogs.push(backlog);
      if (trouble) seen.troubles.push(trouble);
      if (bookmark !== undefined) seen.bookmark = JSON.parse(JSON.stringify(bookmark));
      if (seen.acknowledges) acknowledge?.();
      await seen.gate;
    }
  })();
  let failure;
  reading.catch((error) => (failure = error));
  const close = () => source.close().then(() => reading.catch(() => {}));
  onTestFinished(() => source.close());
  const waitFor = async (check) => {
    await until(() => failure || check());
    if (failure) throw failure;
  };
  return Object.assign(seen, {
    reading,
    close,
    /** Stops pulling after the next piece, until the result is called. */
    hold: () => {
      let release;
      seen.gate = new Promise((resolve) => (release = resolve));
      return release;
    },
    caughtUp: () => waitFor(() => expect(seen.backlogs.at(-1)).toBe(0)),
    /** Waits for as many events as these, and compares. */
    has: async (times) => {
      await waitFor(() => expect(seen.times.length).toBeGreaterThanOrEqual(times.length));
      expect(seen.times).toEqual(times);
    },
  });
}

export const copyJob = await compile(jobOf(`j.stream("in", { ts: t.int }, { time: "ts" }).output("out");`));

/**
 * Runs the copying job through power cuts and kills while `feed(times)` supplies its source, until `isDone(times out)`.
 */
export async function runThroughCrashes(options, feed, isDone, { rounds = 5, perRound = 200, seed = 1 } = {}) {
  const [dataDir, recording, random] = [scratchFolder(), new Recording(), seededRandom(seed)];
  const timesOut = () => recording.lines.map(({ row }) => row.ts);
  for (let round = 0; round <= rounds; round++) {
    const disk = new FaultyDisk(seed * 100 + round);
    const run = recording.start(copyJob, { ...options, dataDir, disk, snapshotEveryMs: round % 2 ? 5 : 60_000 });
    const ending = run.finished.catch((error) => (disk.isDead ? null : Promise.reject(error)));
    ending.catch(() => {});
    await run.started;
    await Promise.race([until(() => expect(run.sources()[0].backlog).toBe(0)), ending]);
    const crash = () => {
      disk[round % 2 ? "cutPower" : "kill"]();
      run.abort(new Error("The test has crashed the job"));
    };
    let callsLeft = round === rounds ? Infinity : 2 + Math.floor(random() * 10);
    disk.beforeCall = () => --callsLeft === 0 && crash();
    for (let part = 0; part < 10; part++) {
      const from = round * perRound + (part * perRound) / 10;
      await Promise.all([feed(upTo(from + perRound / 10, from)), sleep(3)]);
    }
    if (round < rounds && !disk.isDead) crash();
    if (round === rounds) {
      await Promise.race([until(async () => expect(await isDone(timesOut(), run)).toBe(true)), ending]);
      run.stop();
    }
    await ending;
  }
  return { times: timesOut(), problems: recording.problems };
}

export const SINK_TARGET = { jobId: "job1", output: "out", fields: FIELDS, isRelation: false };

/** The rows numbered from `first` up to `end`, each with its number as its time. */
export function deliveryOf(first, end, noteOf = () => null) {
  const time = Float64Array.from(upTo(end, first));
  const rows = rowsOf(
    FIELDS,
    upTo(end, first).map((ts) => ({ ts, note: noteOf(ts) })),
  );
  return { output: "out", fields: FIELDS, first, rows: { ...rows, time, order: time, arrivedMs: time } };
}
