import { cpSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { backupDataDirectory, restoreBackup, StorageError } from "@millrace/engine";
import { describe, expect, test } from "vitest";
import { Recording, runClean, scratchFolder } from "../support/crash-job.ts";
import { FaultyDisk, flipByte, seededRandom } from "../support/faulty-disk.ts";
import { compile, jobOf, liveInput } from "../support/run-job.ts";
import { shop, shopEvents, until } from "./jobs.ts";

const SEEDS = Number(process.env.MILLRACE_CRASH_SEEDS ?? 4);
const inputs = shopEvents(1, 150);
const clean = await runClean(shop, { inputs });

const filesIn = (dataDir, folder) =>
  readdirSync(join(dataDir, folder))
    .sort()
    .map((name) => join(dataDir, folder, name));

/** A running job that has taken three snapshots, and logged events after each. */
async function underWay() {
  const [dataDir, recording] = [scratchFolder(), new Recording()];
  const live = { sales: liveInput(), returns: liveInput() };
  const run = recording.start(shop, { dataDir, inputs: { sales: live.sales.input, returns: live.returns.input } });
  for (let third = 0; third < 3; third++) {
    if (third > 0) await run.snapshot();
    live.sales.send(...inputs.sales.slice(30 * third, 30 * third + 30));
    live.returns.send(...inputs.returns.slice(10 * third, 10 * third + 10));
    const counts = [30, 10].map((count) => ({ records: count * (third + 1), waiting: 0 }));
    await until(() => expect(run.sources()).toMatchObject(counts));
  }
  return { dataDir, recording, run };
}

async function crashed() {
  const { dataDir, recording, run } = await underWay();
  run.abort(new Error("crashed"));
  await run.finished.catch(() => {});
  /** Resumes a copy that has come to some harm. */
  return (harm) => {
    const copy = scratchFolder();
    cpSync(dataDir, copy, { recursive: true });
    harm({ snapshots: filesIn(copy, "snapshots"), log: filesIn(copy, "log") });
    const resumed = Object.assign(new Recording(), structuredClone({ ...recording }));
    const run = resumed.start(shop, { dataDir: copy, inputs });
    return { run, result: resumed.resultOf(run) };
  };
}

test.each([
  ["a full disk", "freeBytes", 30_000, /the disk is full/],
  ["a failed sync", "syncsBeforeFailure", 6, /Can't write .*EIO/],
])("%s is a clear stop, after which the job recovers", async (_, fault, most, message) => {
  const random = seededRandom(7);
  for (let seed = 0; seed < 2 * SEEDS; seed++) {
    const [dataDir, recording] = [scratchFolder(), new Recording()];
    const disk = Object.assign(new FaultyDisk(seed), { [fault]: Math.floor(random() * most) });
    const failure = await recording
      .start(shop, { dataDir, inputs, disk, chunk: 1, snapshotEveryMs: 0 })
      .finished.catch((error) => error);
    expect(failure).toBeInstanceOf(StorageError);
    expect(failure.message).toMatch(message);
    if (seed % 2 === 0) disk.cutPower();
    expect(await recording.resultOf(recording.start(shop, { dataDir, inputs }))).toEqual(clean);
  }
});

test("a flipped byte in the newer snapshot is recovered from, and one in both is a clear stop", async () => {
  const [resume, random] = [await crashed(), seededRandom(3)];
  const flip = (path) => flipByte(path, Math.floor(random() * statSync(path).size));
  for (let seed = 0; seed < SEEDS; seed++) {
    const { run, result } = resume(({ snapshots }) => flip(snapshots[1]));
    expect(await result).toEqual(clean);
    expect(run.durability().warnings).toEqual([expect.stringContaining("is damaged")]);
  }
  expect(await resume(({ snapshots }) => flip(snapshots[0])).result).toEqual(clean);
  await expect(resume(({ snapshots }) => snapshots.forEach(flip)).result).rejects.toThrow("no whole snapshot is left");
});

test("a torn tail of the log is cut off, and any other loss is a clear stop", async () => {
  const resume = await crashed();
  expect(await resume(({ log: [path] }) => truncateSync(path, statSync(path).size - 60)).result).toEqual(clean);
  await expect(resume(({ log: [path] }) => flipByte(path, statSync(path).size - 200)).result).rejects.toThrow(
    "is damaged",
  );
  await expect(resume(({ log: [path] }) => rmSync(path)).result).rejects.toThrow("a part of it is lost");
  await expect(resume(({ snapshots }) => snapshots.forEach((path) => rmSync(path))).result).rejects.toThrow(
    "no snapshot",
  );
});

test("the log is truncated, and the job goes on while a snapshot is being written", async () => {
  const [dataDir, recording, disk] = [scratchFolder(), new Recording(), new FaultyDisk()];
  const live = liveInput();
  const job = await compile(jobOf(`j.stream("in", { ts: t.int, text: t.text }, { time: "ts" }).output("out");`));
  const run = recording.start(job, { dataDir, disk, inputs: { in: live.input } });
  await run.started;
  const text = "x".repeat(2 ** 22);
  const send = (ts) => live.send({ ts, text });
  for (let ts = 0; ts < 12; ts++) {
    send(ts);
    await until(() => expect(recording.lines).toHaveLength(ts + 1));
    await run.snapshot();
  }
  expect(run.durability().logBytes).toBeLessThan(6 * 2 ** 22);
  expect(filesIn(dataDir, "snapshots")).toHaveLength(2);

  let [allow, isHeld] = [() => {}, false];
  const allowed = new Promise((resolve) => (allow = resolve));
  disk.beforeCall = (_, path) => path.includes("snapshots") && (isHeld = true) && allowed;
  const snapshot = run.snapshot();
  await until(() => expect(isHeld).toBe(true));
  send(12);
  await until(() => expect(recording.lines).toHaveLength(13));
  allow();
  live.end();
  await Promise.all([snapshot, run.finished]);
});

test("a data directory takes one run at a time", async () => {
  const { dataDir, run } = await underWay();
  await expect(new Recording().start(shop, { dataDir, inputs }).finished).rejects.toThrow("another job is using it");
  run.stop();
  await run.finished;
});

describe("a backup", () => {
  test.each(["the run", "outside"])("of a running job, made from %s, resumes to the same result", async (from) => {
    const { dataDir, recording, run } = await underWay();
    const [backup, restored] = [join(scratchFolder(), "backup"), scratchFolder()];
    await (from === "outside" ? backupDataDirectory(dataDir, backup) : run.backup(backup));
    run.stop();
    await run.finished;
    await restoreBackup(backup, restored);
    let wasRestored;
    const resumed = recording.start(shop, {
      dataDir: restored,
      inputs,
      onOpen: (opened) => void ({ wasRestored } = opened),
    });
    resumed.pause();
    await until(() => expect(resumed.sources()).toMatchObject([{ records: 90 }, { records: 30 }]));
    resumed.resume();
    expect([await recording.resultOf(resumed), wasRestored]).toEqual([clean, true]);
  });

  test("overwrites nothing, and isn't restored if it is damaged", async () => {
    const { dataDir, run } = await underWay();
    const [backup, target] = [scratchFolder(), scratchFolder()];
    run.stop();
    await run.finished;
    await backupDataDirectory(dataDir, backup);
    await expect(backupDataDirectory(dataDir, backup)).rejects.toThrow("isn't empty");
    await expect(backupDataDirectory(target, scratchFolder())).rejects.toThrow("is no job's data directory");
    await expect(restoreBackup(backup, dataDir)).rejects.toThrow("isn't empty");
    await expect(restoreBackup(dataDir, target)).rejects.toThrow("is no backup");
    flipByte(filesIn(backup, "log")[0], 50);
    await expect(restoreBackup(backup, target)).rejects.toThrow("its checksum doesn't match");
    const list = join(backup, "backup.json");
    writeFileSync(list, readFileSync(list, "utf8").replace('"version": 1', '"version": 2'));
    await expect(restoreBackup(backup, target)).rejects.toThrow("Upgrade Millrace");
    expect(readdirSync(target)).toEqual([]);
  });
});
