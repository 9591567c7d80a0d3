import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readSavedFile, REAL_DISK, writeSavedFile } from "../../../../packages/engine/dist/storage/index.js";
import { launch } from "../harness.ts";
import { anHourLater, ARCHIVED_IDS, copyOf, LATER, OUTPUTS, outputsIn, RELEASES } from "./fixture.ts";
import { linesOf, RUN_COMMAND } from "./story.js";

function call(dir, args, input = "") {
  const { child, ended } = launch(args, dir, anHourLater());
  // A command that refuses its data reads no input.
  child.stdin.on("error", () => {}).end(input);
  return ended;
}

const ask = async (dir, sql, ...flags) => (await call(dir, ["sql", sql, "--output-format", "csv", ...flags])).stdout;

describe.each(RELEASES)("a job's data directory of release %s", (release) => {
  test.for([
    ["the same code", ""],
    // So it is when a later release compiles the same source differently.
    ["other code", '\nconsole.error("edited");\n'],
  ])("goes on with %s", async ([, edit]) => {
    const dir = copyOf(release, "command-line");
    appendFileSync(join(dir, "job.ts"), edit);
    const { status, stderr } = await call(dir, RUN_COMMAND, linesOf(LATER));
    expect(status, stderr).toBe(0);
    expect(outputsIn(readFileSync(join(dir, "output.jsonl"), "utf8"))).toEqual(OUTPUTS);
    expect(outputsIn(readFileSync(join(dir, "results.jsonl"), "utf8"))).toEqual({ results: OUTPUTS.results });
    expect(await ask(dir, ARCHIVED_IDS, "--archive", "orders=history")).toContain("o1 o2 o3 o4 o1 o5 o6 o7");
  });

  test("has a backup, and a snapshot that lacks the log's last order", async () => {
    const dir = copyOf(release, "command-line");
    expect((await call(dir, ["restore", "backup", "restored"])).status).toBe(0);
    for (const state of ["state", "restored"])
      expect(await ask(dir, "SELECT name, cents FROM accounts ORDER BY name", "--data-dir", state)).toMatch(
        /ada,700\s+bob,800/,
      );
  });
});

describe("a format of an unknown version is refused, and nothing is lost", () => {
  const inJson = (name) => (dir, version) => {
    const path = join(dir, name);
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), version }));
  };
  const inSnapshot = (part?) => async (dir, version) => {
    const path = join(dir, "state/snapshots", readdirSync(join(dir, "state/snapshots")).sort().at(-1));
    const snapshot = await readSavedFile(REAL_DISK, path, "snapshot");
    (part ? new Map(snapshot.parts).get(part) : snapshot).version = version;
    await writeSavedFile(REAL_DISK, path, "snapshot", snapshot);
  };
  const inSetAside = (dir, version) =>
    writeSavedFile(REAL_DISK, join(dir, "state/set-aside"), "events set aside", { version });
  const inRunning = (dir, version) => writeFileSync(join(dir, "state/running"), Float64Array.of(version, 0, 0, 0, 0));

  /** Without locks and SQLite's journals, which opening may change. */
  const contentsOf = (dir) =>
    readdirSync(dir, { recursive: true, encoding: "utf8" })
      .filter((name) => statSync(join(dir, name)).isFile() && !/\.lock$|^state.database/.test(name))
      .sort()
      .map((name) => [name, readFileSync(join(dir, name)).toString("base64")]);

  test.for([
    ["a snapshot", inSnapshot(), 99, "written by a newer Millrace (format version 99"],
    ["a snapshot without one", inSnapshot(), null, "has no format version that Millrace knows"],
    ["a snapshot's queries", inSnapshot("queries"), 99, "queries was written by a newer Millrace"],
    ["a snapshot's archives", inSnapshot("archives"), 99, "archives was written by a newer Millrace"],
    ["an archive", inJson("history/archive.json"), 99, "archive.json was written by a newer Millrace"],
    ["the events set aside", inSetAside, 99, "set-aside was written by a newer Millrace"],
    ["the running mark", inRunning, 99, "running was written by a newer Millrace"],
  ])("%s", async ([, change, version, message]) => {
    const dir = copyOf(RELEASES.at(-1), "command-line");
    await change(dir, version);
    const before = contentsOf(dir);
    const { status, stderr } = await call(dir, RUN_COMMAND, linesOf(LATER));
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
    expect(contentsOf(dir)).toEqual(expect.arrayContaining(before));
  });
});
