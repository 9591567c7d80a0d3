import { setTimeout } from "node:timers/promises";
import { SCHEDULERS } from "@millrace/shared";
import { beforeAll, describe, expect, test } from "vitest";
import { eventsInput, liveInput, range } from "../../support/run-job.ts";
import { compileScript, eventually, runScript, seeded, watch } from "./support.ts";

const STREAM = "CREATE STREAM S (k INT, v INT) TIMESTAMP BY ts;";

describe("diamonds, shared windows and instants larger than a queue", () => {
  const SCRIPT = `${STREAM}
    CREATE STREAM R (k INT, v INT) TIMESTAMP BY ts;
    CREATE VIEW Sums AS Select Istream(k, Sum(v) As total) From S [Range 10 Slide 5] Group By k;
    CREATE QUERY top AS Select Istream(k, v) From S [Range 6] Where v = (Select Max(v) From S [Range 6]);
    CREATE QUERY pairs AS Select S.k, Count(*) As n From S [Range 6], R [Rows 3] Where S.k = R.k Group By S.k;
    CREATE QUERY above AS Select Rstream(S.v, total) From S [Range 6], Sums [Range 20 Slide 20] Where S.k = Sums.k And S.v = 9;
    CREATE QUERY mixed AS Select k From S Where v > 7 Union All Select k From R;
    CREATE QUERY plain AS Select v From S Where k = 1;`;
  const draw = seeded(5);
  const events = (count) =>
    range(count, (at) => ({ ts: at < count / 3 ? 4 : 4 + draw(60), k: draw(3), v: draw(10) })).sort(
      (a, b) => a.ts - b.ts,
    );
  const [s, r] = [events(150), events(40)];
  let expected;
  beforeAll(async () => {
    expected = (await runScript(SCRIPT, { S: s, R: r })).lines;
  });

  test("every query has output, in the order of time and declaration", () => {
    const names = ["top", "pairs", "above", "mixed", "plain"];
    expect(new Set(expected.map(([name]) => name))).toEqual(new Set(names));
    expect(expected).toEqual(expected.toSorted((a, b) => a[1] - b[1] || names.indexOf(a[0]) - names.indexOf(b[0])));
  });

  test.each(SCHEDULERS)("give the same lines under %s, with any bounds", async (scheduler) => {
    for (const [batchSize, queueRows, quantumMs, chunk] of [
      [1, 1, 0.001, 1],
      [7, 2, 1, 50],
      [10_240, 5, 0.01, 13],
    ]) {
      const settings = { scheduler, batchSize, queueRows, quantumMs, latencyBoundMs: 1 };
      const { lines } = await runScript(SCRIPT, { S: eventsInput(s, chunk), R: eventsInput(r, 3) }, { settings });
      expect(lines).toEqual(expected);
    }
  });

  test("give the same lines while the settings change", async () => {
    const { run, result } = watch(await compileScript(SCRIPT), {
      inputs: {
        R: r,
        S: {
          kind: "events",
          events: (async function* () {
            for (const [at, event] of s.entries()) {
              await null;
              run.reconfigure({ scheduler: SCHEDULERS[at % 6], queueRows: 1 + (at % 4) });
              yield [event];
            }
          })(),
        },
      },
    });
    expect((await result).lines).toEqual(expected);
  });
});

test("a consumer that waits holds back the input, and the queues keep their bound", async () => {
  let [read, release] = [0, null];
  const events = (function* () {
    while (read < 5000) yield range(10, () => ({ ts: read++, k: 0, v: read }));
  })();
  const held = new Promise((resolve) => (release = resolve));
  const { run, result } = watch(await compileScript(`${STREAM} Select Istream(Sum(v)) From S [Range 3];`), {
    inputs: { S: { kind: "events", events } },
    settings: { batchSize: 10, queueRows: 20 },
    onOutput: () => held,
  });
  await eventually(() => expect(run.totals().outputRows).toBeGreaterThan(0));
  await setTimeout(30);
  expect(read).toBeLessThan(400);
  expect(Math.max(...run.queries.operators().map(({ queuedRows }) => queuedRows))).toBeLessThan(60);
  release();
  expect((await result).totals.outputRows).toBe(5000);
});

test("queries share a window, and its metrics are those of its node in the topology", async () => {
  const records = [];
  const { run } = await runScript(
    `${STREAM}
     CREATE QUERY a AS Select Istream(Sum(v)) From S [Range 99];
     CREATE QUERY b AS Select Istream(Avg(v)) From S [Range 99];`,
    { S: range(500, (ts) => ({ ts, k: 0, v: ts })) },
    { onQueries: (record) => records.push(record) },
  );
  const windows = run.describe().topology.nodes.filter(({ kind }) => kind === "window");
  expect(windows).toMatchObject([{ location: { file: "job.cql", line: 2 } }]);
  const window = run.queries.operators().find(({ id }) => id === windows[0].id);
  expect(window).toMatchObject({ queries: ["a", "b"], rowsIn: 500, rowsOut: 900, synopsisRows: 100, queuedBytes: 0 });
  for (const figure of ["peakQueuedBytes", "synopsisBytes", "busyMs", "meanLatencyMs"])
    expect(window[figure]).toBeGreaterThan(0);
  expect(records.reduce((sum, { rowsIn }) => sum + rowsIn, 0)).toBe(500);
  expect(records.some(({ latencyMs, throughput }) => latencyMs?.p50 > 0 && throughput > 0)).toBe(true);
});

test("a relation's current rows can be read while it runs", async () => {
  const live = liveInput();
  const script = `${STREAM} CREATE QUERY Latest AS Select k, v From S [Partition By k Rows 1]; CREATE QUERY raw AS Select * From S;`;
  const { run, of, result } = watch(await compileScript(script), { inputs: { S: live.input } });
  live.send({ ts: 1, k: 1, v: 5 }, { ts: 2, k: 1, v: 6 }, { ts: 3, k: 2, v: 0 });
  await eventually(() =>
    expect(of("Latest")).toEqual([
      [1, 1, 5, 1],
      [2, 1, 5, -1],
      [2, 1, 6, 1],
    ]),
  );
  const { rows } = run.queries.contents("latest");
  expect([rows.length, rows.columns[0][0], rows.columns[1][0]]).toEqual([1, 1, 6]);
  expect(() => run.queries.contents("raw")).toThrow("yields a stream");
  live.end();
  await result;
});

test("a failing row is counted and located, and the job goes on", async () => {
  const { of, problems, totals } = await runScript(`${STREAM}\nCREATE QUERY q AS Select 10 / v From S;`, {
    S: [1, 0, 2].map((v, ts) => ({ ts, k: 0, v })),
  });
  expect(of("q")).toEqual([
    [0, 10],
    [2, 5],
  ]);
  expect(totals.errors).toBe(1);
  expect(problems).toMatchObject([
    { kind: "error", operator: "q", ts: 1, location: { file: "job.cql", line: 2, column: 26 } },
  ]);
});

test("synopses count toward the memory limit", async () => {
  const inputs = { S: range(30_000, (ts) => ({ ts, k: ts, v: 0 })) };
  const scriptOf = (range) => `${STREAM} Select Istream(Sum(k)) From S [Range ${range}];`;
  const options = { maxMemoryBytes: 300_000, settings: { queueRows: 100, batchSize: 100 } };
  await runScript(scriptOf(10), inputs, options);
  await expect(runScript(scriptOf(1e6), inputs, options)).rejects.toThrow(/The queries need .* \(--max-memory\)/);
});
