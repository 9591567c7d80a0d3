import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually, launch, newDir } from "./harness.ts";
import { ANNOUNCES_LOOP, ENTRIES, ENTRIES_OUTPUT, ENTRIES_STATE, MISTYPED, TOTALS, totalsWith } from "./jobs.ts";

/** A folder outside the project, with a job and its input. */
function folder(files = {}) {
  const dir = newDir();
  const write = (name, text) => writeFileSync(join(dir, name), text);
  for (const [name, text] of Object.entries({ "job.ts": TOTALS, "in.csv": ENTRIES, ...files })) write(name, text);
  const start = (words, env = {}) => launch(words.split(" "), dir, env);
  const read = (name) => readFileSync(join(dir, name), "utf8");
  return { dir, write, read, start, run: (flags) => start(`run job.ts ${flags}`.trim()).ended };
}

function totalsIn(output) {
  return output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).row.total);
}

describe("run", () => {
  test("writes output, state and statistics in place of what the files held", async () => {
    const { run, read } = folder({ out: "old\n".repeat(1000) });
    const flags = "--output out --dump-state state --stats stats --strategy bfs/op/lazy --threads 2 --batch-size 3";
    const ended = await run(`--input entries=in.csv ${flags}`);
    expect(ended).toEqual({
      status: 0,
      stdout: "",
      stderr: expect.stringMatching(/^4 events .* 3 committed, 1 aborted.*\n"add" aborted: 1 × overdrawn\n$/),
    });
    expect([read("out"), read("state")]).toEqual([ENTRIES_OUTPUT, ENTRIES_STATE]);
    expect(JSON.parse(read("stats"))).toMatchObject({ events: 4, aborted: 1, strategy: "bfs/op/lazy", batchSize: 3 });
  });

  test("keeps what the job prints out of its output", async () => {
    const source = TOTALS.replace("if (amount === 13)", 'console.log("adding", amount);\nif (amount === 13)');
    const { child, ended } = folder({ "job.ts": source }).start("run job.ts --input entries=- --strategy dfs/op/lazy");
    child.stdin.end(ENTRIES);
    expect(await ended).toEqual({ status: 0, stdout: ENTRIES_OUTPUT, stderr: expect.stringContaining("adding -9") });
  });

  test("sets parameters and generators", async () => {
    const { run } = folder();
    expect(totalsIn((await run("--events 3 --set opening=100 --set entries.amount=2")).stdout)).toEqual([
      102, 104, 106,
    ]);
    const seeded = await Promise.all([1, 1, 2].map((seed) => run(`--generate entries=random --seed ${seed}`)));
    expect(seeded[0].stdout).toBe(seeded[1].stdout);
    expect(seeded[0].stdout).not.toBe(seeded[2].stdout);
  });

  test("settles an ambiguous date with the flag that its message names", async () => {
    const { run } = folder({
      "job.ts":
        'import { job, t } from "millrace";\nexport default job("d", (j) => j.stream("in", { on: t.timestamp }).output("out"));',
      "in.csv": "on\n03/04/2021\n",
    });
    expect(await run("--input in=in.csv")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--date-order"),
    });
    expect((await run("--input in=in.csv --date-order dmy")).stdout).toContain("2021-04-03");
  });

  test("exits with 3 after problems, and shows each kind however common another is", async () => {
    const bad = Array.from({ length: 100 }, (_, at) => `5,cy,x${at}\n`).join("");
    const { run, read } = folder({ "in.csv": `${ENTRIES}${bad}soon,cy,1\n6,cy,13\n7,cy,1\n` });
    const { status, stdout, stderr } = await run("--input entries=in.csv --problems problems");
    expect([status, totalsIn(stdout)]).toEqual([3, [5, 7, null, 7, null, 1]]);
    expect(stderr).toMatch(/^in.csv:6: rejected, field "amount": .*x0/m);
    expect(stderr).toMatch(/^in.csv:106: rejected, field "at": .*soon/m);
    expect(stderr).toMatch(/^job.ts:14:\d+: error in "add": .*unlucky/m);
    expect(stderr).toMatch(/^97 more like in.csv:6/m);
    expect(read("problems").trim().split("\n")).toHaveLength(102);
  });

  test("sets late events of standard input aside, unless the slack covers them", async () => {
    const results = ["0", "5ms"].map((slack) => {
      const { child, ended } = folder().start(`run job.ts --input entries=- --slack ${slack}`);
      child.stdin.end(`${ENTRIES}1,cy,1\n`);
      return ended;
    });
    expect(await Promise.all(results)).toMatchObject([
      { status: 3, stderr: expect.stringContaining("1 late") },
      { status: 0 },
    ]);
  });

  test.concurrent.each([
    ["--strategy fastest", "signal/op/eager"],
    ["--threads 0", "--threads"],
    ["--slack soon", "--slack"],
    ["--folder d", "unknown option"],
    ["--set openning=1", "openning"],
    ["--set entries.amout=1", "amout"],
    ["--input entries=absent.csv", "absent.csv"],
    ["--input entry=in.csv", "entry"],
    ["--input entries=short.csv", "amount"],
    ["--input entries=in.csv --events 5", "--events"],
    ["--input entries=in.csv --stats link.csv", 'overwrite the input "entries"'],
    ["--stats job.ts", "overwrite the job"],
    ["--stats ./state", "--dump-state"],
    ["--stats absent/stats", "Can't write to absent/stats"],
  ])("refuses %s with status 2, and changes no file", async (flags, words) => {
    const { dir, run, read } = folder({ out: "precious", "short.csv": "at,name\n1,ann\n" });
    symlinkSync("in.csv", join(dir, "link.csv"));
    const ended = await run(`--output out --dump-state state ${flags}`);
    expect(ended).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
    expect([read("out"), read("in.csv"), read("job.ts")]).toEqual(["precious", ENTRIES, TOTALS]);
    expect(existsSync(join(dir, "state"))).toBe(false);
  });

  test("exits with 1 if the job fails", async () => {
    const { run } = folder({ "job.ts": TOTALS.replace('name: "a"', 'name: "a" + draw.index') });
    const ended = await run("--events 1000000 --max-memory 2MB --output out --no-check");
    expect(ended).toMatchObject({ status: 1, stderr: expect.stringContaining("memory") });
  });

  test("ends quietly when its reader goes", async () => {
    const { child, ended } = folder().start("run job.ts --events 1e12");
    child.stdout.once("data", () => child.stdout.destroy());
    expect(await ended).toMatchObject({ status: 141, stderr: "" });
  });

  test("finishes what it has read on Ctrl-C", async () => {
    const { start, read } = folder();
    const { child, printed, ended } = start("run job.ts --input entries=- --dump-state state");
    child.stdin.write(ENTRIES);
    await eventually(() => expect(printed.stdout).toContain('"ts":3'));
    child.kill("SIGINT");
    expect(await ended).toMatchObject({ status: 130, stdout: ENTRIES_OUTPUT });
    expect(read("state")).toBe(ENTRIES_STATE);
  });

  test("ends a job that loops on Ctrl-C", async () => {
    const { child, printed, ended } = folder({ "job.ts": ANNOUNCES_LOOP }).start(
      "run job.ts --set entries.amount=666 --no-check",
    );
    await eventually(() => expect(printed.stderr).toContain("looping"));
    child.kill("SIGINT");
    expect(await ended).toMatchObject({ status: 130, stderr: expect.stringContaining("by force") });
  });
});

describe("the type check", () => {
  test("stops run and check at the error's line", async () => {
    const { start } = folder({ "job.ts": MISTYPED });
    for (const ended of await Promise.all([start("run job.ts").ended, start("check job.ts").ended])) {
      expect(ended).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(/^job.ts:16:\d+: .*'totl'/) });
    }
  });

  test("words a newcomer's mistakes in the job API's terms", async () => {
    const source = `import { job, t } from "millrace";
      export default job("slips", (j) => {
        j.table("names", { key: "id", columns: { name: t.string } });
        const orders = j.table("orders", { key: { id: t.int }, columns: { id2: t.int } });
        j.stream("in", { id: t.int }).transact("pay", {
          access: (op) => ({ each: op.using({ ids: op.read(orders, (e) => e.id, (row) => [row.id2]) }).each((_, c) => c.ids, () => {}) }),
        });
      });`;
    const { stderr } = await folder({ "job.ts": source }).start("check job.ts").ended;
    expect(stderr).toMatch(/:3:\d+: Columns and keys are declared with their types/);
    expect(stderr).toMatch(/:3:\d+: There is no column type t.string. Did you mean t.text\?/);
    expect(stderr).toMatch(/:6:\d+: .*must come from the event/);
  });

  test("is remembered only until an imported file changes, and can be skipped", async () => {
    const { dir, start, write } = folder({
      "job.ts": totalsWith('import { limit } from "./limit.ts"; export const checked: number = limit;'),
      "limit.ts": "export const limit = 1;",
    });
    const run = (words) => start(words, { XDG_CACHE_HOME: dir }).ended;
    expect(await run("check job.ts")).toMatchObject({ status: 0, stdout: expect.stringContaining("opening: int = 0") });
    expect(readdirSync(join(dir, "millrace/type-checks-v1"))).toHaveLength(1);
    write("limit.ts", 'export const limit = "1";');
    expect(await run("run job.ts")).toMatchObject({ status: 2, stderr: expect.stringMatching(/^job.ts:2:/) });
    expect((await run("run job.ts --no-check")).status).toBe(0);
  });
});
