import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { DamageError, Log, REAL_DISK, StorageError } from "../../src/storage/index.ts";
import { scratchFolder } from "../support/crash-job.ts";
import { FaultyDisk, flipByte, seededRandom } from "../support/faulty-disk.ts";

async function entriesOf(log, from = log.first) {
  const entries = [];
  for await (const { number, entry } of log.read(from)) {
    expect(number).toBe(from + entries.length);
    entries.push(entry);
  }
  return entries;
}

describe("the log", () => {
  it("commits what is appended together with one write, and reads from any entry", async () => {
    const [folder, disk] = [scratchFolder(), new FaultyDisk()];
    const log = await Log.open(disk, folder, { segmentBytes: 200_000 });
    let syncs = 0;
    disk.beforeCall = (name) => void (syncs += Number(name === "sync"));
    const written = Array.from({ length: 200 }, (_, at) => ({ at, cells: new Uint8Array(20 * at).fill(at) }));
    for (const entry of written.slice(0, 50)) log.append(entry);
    expect(log.durable).toBe(0);
    await log.sync();
    expect([log.durable, syncs, log.pendingBytes]).toEqual([50, 1, 0]);
    for (const entry of written.slice(50)) if (log.append(entry) % 5 === 0) await log.sync();
    await log.close();

    const again = await Log.open(REAL_DISK, folder);
    const summary = (entries) => entries.map(({ at, cells }) => [at, cells.length, cells.at(-1)]);
    for (const from of [199, 0, 120, 37, 200]) {
      expect(summary(await entriesOf(again, from))).toEqual(summary(written.slice(from)));
    }
    await again.dropBefore(190);
    expect(readdirSync(folder)).toHaveLength(1);
    await expect(entriesOf(again, 0)).rejects.toThrow("lacks the entries 0 to");
    await again.close();
  });

  it("keeps every durable entry and invents none, through power cuts, cuts and drops", async () => {
    const harm = { lostWrites: 0, tornWrites: 0, lostNames: 0 };
    for (let seed = 0; seed < 12; seed++) {
      const [folder, random] = [scratchFolder(), seededRandom(seed)];
      const below = (count) => Math.floor(random() * count);
      let [model, promised, needed] = [[], 0, 0];
      for (let life = 0; life < 12; life++) {
        const disk = Object.assign(new FaultyDisk(100 * seed + life), { callsBeforePowerCut: 5 + below(120) });
        let log;
        try {
          log = await Log.open(disk, folder, { segmentBytes: 1500 });
          expect(log.next).toBeGreaterThanOrEqual(promised);
          expect(log.first).toBeLessThanOrEqual(needed);
          expect(await entriesOf(log)).toEqual(model.slice(log.first, log.next));
          [model, promised] = [model.slice(0, log.next), log.next];
          log.onDurable = () => (promised = log.durable);
          for (;;) {
            for (let left = 1 + below(4); left > 0; left--) {
              model.push(`${life} ${"x".repeat(below(300))}`);
              log.append(model.at(-1));
            }
            await log.sync();
            if (below(4) === 0) await log.dropBefore((needed += below(log.next - needed)));
            if (below(8) > 0) continue;
            await log.cutFrom((promised = needed + below(log.next - needed)));
            model.length = promised;
          }
        } catch (error) {
          if (!(error instanceof StorageError && error.message.includes("the disk is dead"))) throw error;
        }
        await log?.close();
        for (const kind of Object.keys(harm)) harm[kind] += disk.harm[kind];
      }
    }
    expect(Math.min(...Object.values(harm))).toBeGreaterThan(0);
  });

  it("takes no flipped byte in an entry for a torn write", async () => {
    const folder = scratchFolder();
    const log = await Log.open(REAL_DISK, folder);
    for (const entry of ["one", "two"]) await log.sync(log.append(entry));
    await log.close();
    const path = join(folder, readdirSync(folder)[0]);
    const sealBytes = 28;
    for (let at = 0; at < statSync(path).size - sealBytes; at++) {
      flipByte(path, at);
      await expect(Log.open(REAL_DISK, folder)).rejects.toThrow(DamageError);
      flipByte(path, at);
    }
  });

  it.each([
    [{ freeBytes: 10 }, "the disk is full"],
    [{ syncsBeforeFailure: 0 }, "EIO"],
  ])("stays failed after %o, and opens whole", async (fault, cause) => {
    const [folder, disk] = [scratchFolder(), new FaultyDisk()];
    const log = await Log.open(disk, folder);
    const failures = [];
    log.onFailure = (error) => failures.push(error.message);
    await log.sync(log.append("kept"));
    Object.assign(disk, fault);
    await expect(log.sync(log.append("failed"))).rejects.toThrow(cause);
    disk.freeBytes = Infinity;
    await expect(log.sync(log.append("later"))).rejects.toThrow(cause);
    expect([log.durable, failures]).toEqual([1, [expect.stringContaining(cause)]]);
    await log.close();
    const again = await Log.open(REAL_DISK, folder);
    expect(await entriesOf(again)).toEqual(["kept"]);
    await again.close();
  });
});
