import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { eventually, newDir, serve } from "./harness.ts";

const tempDir = newDir();
let server;
beforeAll(async () => void (server = await serve(newDir(), [], { TMPDIR: tempDir })));

/** `body` is on line 6, and runs for each event. */
const jobWith = (body) => `import { job, t } from "millrace";
export default job("p", (j) => {
  console.log("built");
  j.stream("s", { n: t.int }).generator("count", { events: 3 }, (draw) => ({ n: draw.index }))
    .filter((e) => {
      ${body};
      return true;
    }).output("out");
});`;

const preview = (body, more = {}, signal?) =>
  server.api.previews.run.mutate({ source: jobWith(body), timeLimitMs: 60_000, ...more }, { signal });

test("a preview reads an upload's head despite type errors, and gives each console line once, with its place", async () => {
  await server.api.previews.warmUp.mutate();
  const inputs = { s: await server.upload("numbers.csv", "n\n7\n8\n9\n") };
  const { outcome, console } = await preview('const wrong: string = e.n; console.warn("n is %d", wrong)', {
    inputs,
    events: 2,
  });
  expect(outcome.inputs).toEqual([{ name: "s", from: "file", label: "numbers.csv" }]);
  expect(outcome.parts.at(-1).rows.map(({ cells }) => cells)).toEqual([["7"], ["8"]]);
  expect(console.lines.map(({ level, text, location }) => [level, text, location.line])).toEqual([
    ["log", "built", 3],
    ["warn", "n is 7", 6],
    ["warn", "n is 8", 6],
  ]);
  expect(await preview("const = 1")).toMatchObject({ outcome: null, diagnostics: [{ location: { line: 6 } }] });
});

test("an endless loop is ended and found, and what it printed is cut short", async () => {
  const result = await preview("for (let i = 0; ; i++) if (i < 9999) console.log(i)", { timeLimitMs: 2000 });
  expect(result.diagnostics).toMatchObject([{ message: expect.stringContaining("loop"), location: { line: 6 } }]);
  expect(result.console.lines.slice(0, 3).map(({ text }) => text)).toEqual(["built", "0", "1"]);
  expect(result.console).toMatchObject({ isCut: true, lines: { length: 500 } });
});

test("a cancelled preview's process ends and leaves no files, and one that exits is reported", async () => {
  const pidFile = join(newDir(), "pid");
  const cancel = new AbortController();
  const body = `require("node:fs").writeFileSync(${JSON.stringify(pidFile)}, String(process.pid)); for (;;)`;
  const cancelled = preview(body, {}, cancel.signal).catch(() => "cancelled");
  await eventually(() => expect(existsSync(pidFile) && readFileSync(pidFile, "utf8")).toMatch(/\d/));
  expect(readdirSync(tempDir)).toHaveLength(1);
  cancel.abort();
  expect(await cancelled).toBe("cancelled");
  await vi.waitFor(() => expect(readdirSync(tempDir)).toEqual([]), { timeout: 30_000 });
  expect(() => process.kill(Number(readFileSync(pidFile, "utf8")), 0)).toThrow("ESRCH");

  expect((await preview("process.exit(3)")).diagnostics[0].message).toContain("status 3");
});

test("one CQL preview leaves nothing for the next, and a TypeScript job's globals reach no other", async () => {
  const rowsOf = async (factor) => {
    const source = `CREATE STREAM s (n INT) GENERATE 3 ROWS AS (n * ${factor} As n); Select Rstream(Sum(n)) From s;`;
    const { outcome, diagnostics } = await server.api.previews.run.mutate({
      language: "cql",
      source,
      timeLimitMs: 60_000,
    });
    return outcome?.parts.find(({ kind }) => kind === "output").rows.at(-1).cells ?? diagnostics;
  };
  expect(await rowsOf(1)).toEqual(["3"]);
  expect(await rowsOf(10)).toEqual(["30"]);
  expect(await rowsOf("nothing")).toMatchObject([{ message: expect.stringContaining("nothing") }]);
  expect(await Promise.all([2, 3, 4].map((factor) => rowsOf(factor)))).toEqual([["6"], ["9"], ["12"]]);

  const counting = "console.log((globalThis.calls = (globalThis.calls ?? 0) + 1))";
  for (let round = 0; round < 2; round++)
    expect((await preview(counting)).console.lines.map(({ text }) => text)).toEqual(["built", "1", "2", "3"]);
});
