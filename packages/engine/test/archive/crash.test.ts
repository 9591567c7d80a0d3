import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { Recording, scratchFolder } from "../support/crash-job.ts";
import { FaultyDisk, seededRandom } from "../support/faulty-disk.ts";
import { compile, jobOf, range } from "../support/run-job.ts";
import { ask, askArchive } from "./support.ts";

const SEEDS = Number(process.env.MILLRACE_ARCHIVE_SEEDS ?? 2);
const [PARTITION, RETENTION, EVERY, COUNT] = [1000, 1500, 300, 240];
const compiled = await compile(
  jobOf(`j.stream("points", { at: t.timestamp, key: t.text, n: t.bigint }, { time: "at" }).output("out");`),
);

function eventsOf(seed) {
  const random = seededRandom(seed);
  return range(COUNT, (at) => ({
    at: 1e12 + 40 * (at >> 1),
    key: "abc"[Math.floor(random() * 3)],
    n: 2n ** 62n + BigInt(Math.floor(random() * 1000)),
  }));
}

function modelOf(events) {
  const horizon = Math.floor((events.at(-1).at - RETENTION) / PARTITION) * PARTITION;
  const groups = new Map();
  for (const { at, key, n } of events.filter(({ at }) => at < horizon)) {
    const name = `${at - (at % EVERY)} ${key}`;
    groups.set(name, [...(groups.get(name) ?? []), n]);
  }
  const kept = [...groups].map(([name, all]) => {
    const sorted = all.map(String).sort();
    return { line: [name, all.length, all.reduce((a, b) => a + b), sorted[0], sorted.at(-1), all.at(-1)].join(" ") };
  });
  return {
    raw: events.flatMap(({ at, key, n }, row) => (at < horizon ? [] : { line: `${row} ${at} ${key} ${n}` })),
    kept: kept.sort((a, b) => (a.line < b.line ? -1 : 1)),
  };
}

/** What a manifest that is being put in place does, or has just done. */
function stepOf(before, after) {
  if (!before || !after) return null;
  if (after.nextRow > before.nextRow) return "flush";
  if (after.files.length >= before.files.length) return null;
  const rows = ({ files }) => files.reduce((sum, { rowCount }) => sum + rowCount, 0);
  return rows(after) < rows(before) ? "expiry" : "compaction";
}

const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : null);

test.each(range(SEEDS, (seed) => seed))(
  "crashes in flush, compaction and expiry lose and repeat no row: %i",
  async (seed) => {
    const [events, random, scratch] = [eventsOf(seed), seededRandom(seed + 100), scratchFolder()];
    const [folder, dataDir] = [join(scratch, "archive"), join(scratch, "state")];
    const manifestPath = join(folder, "archive.json");
    const settings = { partitionMs: PARTITION, retentionMs: RETENTION, downsample: { everyMs: EVERY }, flushRows: 16 };
    const targets = ["flush", "compaction", "flush", "expiry", "compaction", "expiry", "anywhere"];
    const recording = new Recording();
    const struck = [];
    for (let attempt = 0, isFinished = false; !isFinished; attempt++) {
      const disk = new FaultyDisk(seed * 100 + attempt);
      const target = targets[struck.length];
      async function* chunks() {
        for (let at = 0; at < COUNT; at += 16) {
          yield events.slice(at, at + 16);
          // Many small files, as from a slow stream.
          await run.started;
          while (!disk.isDead && run.archives.cut()[0].upToRow < at + 16) await setTimeout(1);
          await run.archives.flush();
        }
      }
      const run = recording.start(compiled, {
        ...{ dataDir, disk, snapshotEveryMs: [0, 60_000][attempt % 2] },
        inputs: { points: { kind: "events", events: chunks(), restarts: true } },
        archives: [{ stream: "points", folder, ...settings }],
      });
      // The blow falls before the new manifest is in place, before it is synced, or as old files go.
      let callsLeft = target === "anywhere" ? 5 + Math.floor(random() * 30) : Infinity;
      disk.beforeCall = (call, path) => {
        if (!path.startsWith(folder) || disk.isDead) return;
        const isSwitch = call === "rename" && path === manifestPath && callsLeft === Infinity;
        if (isSwitch && stepOf(readJson(path), readJson(`${path}.draft`)) === target)
          callsLeft = Math.floor(random() * 3);
        if (callsLeft-- !== 0) return;
        struck.push(target);
        disk[random() < 0.5 ? "cutPower" : "kill"]();
        run.abort(new Error("The test has crashed the job"));
      };
      isFinished = await run.finished.then(
        () => true,
        (error) => (disk.isDead ? false : Promise.reject(error)),
      );
      // Without a restart, a reader finds a beginning of the stream: each row raw or counted, and never both.
      const [found] = await askArchive(
        folder,
        `SELECT count(*)::INT AS count, sum(n)::TEXT AS sum FROM (SELECT n FROM raw UNION ALL
       SELECT if(i = 0, n_sum, 0) FROM kept, range(_count) AS each(i))`,
      );
      expect(BigInt(found.sum ?? 0)).toBe(events.slice(0, found.count).reduce((sum, { n }) => sum + n, 0n));
    }
    expect(struck).toEqual(targets);

    const model = modelOf(events);
    const raw = `SELECT concat_ws(' ', _row, epoch_ms("at"), key, n) AS line FROM '${folder}/rows/*/*.parquet' ORDER BY _row`;
    const kept = `SELECT concat_ws(' ', epoch_ms("at"), key, _count, n_sum, n_min, n_max, n_last) AS line
    FROM '${folder}/aggregates/*/*.parquet' ORDER BY 1`;
    expect(await ask(raw)).toEqual(model.raw);
    expect(await ask(kept)).toEqual(model.kept);
    const { files, aggregateFiles } = readJson(manifestPath);
    const onDisk = readdirSync(folder, { recursive: true }).filter((path) => path.includes(".parquet"));
    expect(onDisk.sort()).toEqual([...files, ...aggregateFiles].map(({ path }) => path).sort());
  },
);
