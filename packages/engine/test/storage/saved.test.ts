import fc from "fast-check";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Decimal } from "../../src/columns/decimal.ts";
import { DamageError, decodeSaved, encodeSaved, openDataDirectory } from "../../src/storage/index.ts";
import { readSavedFile, REAL_DISK, writeSavedFile } from "../../src/storage/index.ts";
import { scratchFolder } from "../support/crash-job.ts";
import { FaultyDisk, flipByte } from "../support/faulty-disk.ts";

const text = fc.string({ unit: fc.constantFrom("a", "é", "\0", "名", "\ud83d", "\ude00"), maxLength: 40 });
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, undefined, true, false, -0, NaN, 2 ** 31, -(2n ** 63n), 2n ** 63n),
    fc.double(),
    fc.integer(),
    fc.bigInt(),
    text,
    fc.array(text, { minLength: 16 }),
    fc.tuple(fc.bigInt(), fc.nat(38)).map(([units, scale]) => new Decimal(units, scale)),
    fc.nat(600).map((length) => Float64Array.from({ length }, (_, at) => at / 3).subarray(1)),
    fc.bigInt64Array(),
    fc.array(tie("value")),
    fc.dictionary(fc.oneof(text, fc.constant("__proto__")), tie("value"), { noNullPrototype: true }),
  ),
}));

describe("saved values", () => {
  it("come back as they were, from their parts or joined", () => {
    fc.assert(
      fc.property(value, (original) => {
        const parts = encodeSaved(original);
        expect(decodeSaved(parts)).toStrictEqual(original);
        expect(decodeSaved(Buffer.concat(parts))).toStrictEqual(original);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it("refuse what wouldn't come back", () => {
    expect(() => encodeSaved({ keys: new Map() })).toThrow("this is a Map");
    expect(() => encodeSaved([() => 1])).toThrow("this is a Function");
  });
});

describe("a saved file", () => {
  it("holds an array of several blocks", async () => {
    const path = join(scratchFolder(), "big");
    const numbers = Float64Array.from({ length: 1_200_000 }, (_, at) => at);
    await writeSavedFile(REAL_DISK, path, "test", { numbers, after: "end" });
    const read = await readSavedFile(REAL_DISK, path, "test");
    expect(read.after).toBe("end");
    expect(Buffer.from(read.numbers.buffer).equals(Buffer.from(numbers.buffer))).toBe(true);
    await expect(readSavedFile(REAL_DISK, path, "snapshot")).rejects.toThrow("it holds no snapshot");
    expect(await readSavedFile(REAL_DISK, `${path}-missing`, "test")).toBeUndefined();
  });

  it("shows any flipped byte and any lost end", async () => {
    const path = join(scratchFolder(), "small");
    const size = await writeSavedFile(REAL_DISK, path, "test", { balance: 12n, name: "DTW" });
    const whole = readFileSync(path);
    expect(whole).toHaveLength(size);
    for (let at = 0; at < size; at++) {
      writeFileSync(path, whole);
      flipByte(path, at);
      await expect(readSavedFile(REAL_DISK, path, "test")).rejects.toThrow(DamageError);
      writeFileSync(path, whole.subarray(0, at));
      await expect(readSavedFile(REAL_DISK, path, "test")).rejects.toThrow(DamageError);
    }
  });

  it("is the old one or the new one after a power cut", async () => {
    const path = join(scratchFolder(), "file");
    const found = new Set();
    for (let seed = 0; seed < 40; seed++) {
      await writeSavedFile(new FaultyDisk(), path, "test", "old");
      const disk = Object.assign(new FaultyDisk(seed), { callsBeforePowerCut: seed % 7 });
      const isWritten = await writeSavedFile(disk, path, "test", "new").catch(() => false);
      disk.cutPower();
      const read = await readSavedFile(REAL_DISK, path, "test");
      expect(isWritten ? ["new"] : ["old", "new"]).toContain(read);
      found.add(`${read} ${isWritten ? "written" : "cut"}`);
    }
    expect([...found].sort()).toEqual(["new cut", "new written", "old cut"]);
  });
});

describe("a data directory", () => {
  it("has one holder at a time", async () => {
    const path = join(scratchFolder(), "deep", "state");
    const first = await openDataDirectory(path);
    await expect(openDataDirectory(path)).rejects.toThrow("another job is using it");
    const waiting = openDataDirectory(path, { waitMs: 60_000 });
    setTimeout(first.release, 80);
    (await waiting).release();
  });

  it("is refused if a newer release wrote it", async () => {
    const path = scratchFolder();
    writeFileSync(join(path, "millrace.json"), '{"version":2}');
    await expect(openDataDirectory(path)).rejects.toThrow("written by a newer Millrace (format version 2");
  });
});
