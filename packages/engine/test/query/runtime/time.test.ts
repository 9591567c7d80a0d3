import { describeJob } from "@millrace/engine";
import { describe, expect, test } from "vitest";
import { liveInput } from "../../support/run-job.ts";
import { compileScript, eventually, fileInput, runScript, watch } from "./support.ts";

describe("TIMESTAMP BY", () => {
  test.each([
    ["(v INT) TIMESTAMP BY at", "at,v\n2001-01-01T00:00:01Z,7\n", [[978_307_201_000, 7]]],
    ["(v INT) TIMESTAMP BY at IN Seconds", "at,v\n1.5,7\n", [[1500, 7]]],
    ["(at INT, v INT) TIMESTAMP BY AT IN Seconds", "at,v\n2,7\n", [[2000, 2, 7]]],
    [
      "(at BIGINT, v INT) TIMESTAMP BY at",
      "at,v\n3,8\n2,7\n",
      [
        [2, 2n, 7],
        [3, 3n, 8],
      ],
    ],
    ["(at DOUBLE) TIMESTAMP BY at IN Seconds", "at\n1.25\n", [[1250, 1.25]]],
    ["(v INT) TIMESTAMP BY at IN Nanoseconds", "at,v\n1700000000123000001,7\n", [[1_700_000_000_123, 7]]],
    ["(day DATE) TIMESTAMP BY day", "day\n1970-01-02\n", [[86_400_000, 86_400_000]]],
    ["(at TIMESTAMP) TIMESTAMP BY at IN Seconds", "at\n2\n", [[2000, 2000]]],
    [
      "(v INT)",
      "v\n7\n8\n",
      [
        [1, 7],
        [2, 8],
      ],
    ],
  ])("CREATE STREAM S %s", async (declaration, csv, expected) => {
    const { of } = await runScript(`CREATE STREAM S ${declaration}; Select * From S;`, { s: fileInput(csv) });
    expect(of("query1")).toEqual(expected);
  });

  test("rejects a record without a usable time, and refuses a file that lacks a column", async () => {
    const script = "CREATE STREAM S (v INT) TIMESTAMP BY ts IN Seconds; Select * From S;";
    const { of, problems } = await runScript(script, { S: fileInput("ts,v\n1,\n,2\n1e20,3\n") });
    expect(of("query1")).toEqual([[1000, null]]);
    expect(problems.map(({ kind, line, field }) => [kind, line, field])).toEqual([
      ["rejected", 3, "ts"],
      ["rejected", 4, "ts"],
    ]);
    await expect(runScript(script, { S: fileInput("ts,w\n1,2\n") })).rejects.toThrow('lacks the column "v"');
  });
});

describe("tables", () => {
  const STREAM = "CREATE STREAM S (k INT) TIMESTAMP BY ts;";

  test("are full at the first instant, and refuse a repeated key", async () => {
    const script = `${STREAM} CREATE TABLE T (name TEXT, k INT PRIMARY KEY); CREATE QUERY q AS Select Rstream(name) From S [Now], T Where S.k = T.k;`;
    const { of, run } = await runScript(script, { S: [{ ts: 5, k: 2 }], T: fileInput("k,name\n2,b\n1,a\n") });
    expect(of("q")).toEqual([[5, "b"]]);
    expect([...run.tables()[0].rows()]).toEqual([
      { key: [1], row: { name: "a" } },
      { key: [2], row: { name: "b" } },
    ]);
    await expect(runScript(script, { S: [], T: fileInput("k,name\n1,a\n1,b\n") })).rejects.toThrow(
      "line 3: duplicate key 1",
    );
  });

  test("with timestamps take upserts and deletes, from the clock's start on", async () => {
    const { of, problems } = await runScript(
      `${STREAM} CREATE TABLE T (k INT PRIMARY KEY, v INT) TIMESTAMP BY ts; CREATE QUERY q AS Select * From T;`,
      { S: [{ ts: 5, k: 0 }], T: fileInput("ts,k,v,diff\n1,1,10,\n2,1,11,1\n6,1,12,\n7,2,,-1\n8,1,,-1\n9,3,0,2\n") },
    );
    expect(of("q")).toEqual([
      [5, 1, 11, 1],
      [6, 1, 11, -1],
      [6, 1, 12, 1],
      [8, 1, 12, -1],
    ]);
    expect(problems).toMatchObject([{ kind: "rejected", line: 7, field: "diff" }]);
  });

  test("without a key are bags", async () => {
    const script = "CREATE TABLE T (v INT) TIMESTAMP BY ts; CREATE QUERY q AS Select Istream(Count(*)) From T;";
    const { of } = await runScript(script, { T: fileInput("ts,v,diff\n1,7,1\n1,7,1\n2,7,-1\n3,8,-1\n") });
    expect(of("q")).toEqual([
      [1, 2],
      [2, 1],
    ]);
  });

  test("alone make a job of one instant", async () => {
    const { of } = await runScript("CREATE TABLE T (v INT); CREATE QUERY q AS Select Istream(Sum(v)) From T;", {
      T: [{ v: 1 }, { v: 2 }],
    });
    expect(of("q")).toEqual([[0, 3]]);
  });
});

describe("the end of input", () => {
  const SCRIPT = `CREATE STREAM S (v INT) TIMESTAMP BY ts; CREATE STREAM Other (v INT) TIMESTAMP BY ts;
    CREATE QUERY sliding AS Select Istream(Count(*)) From S [Range 3];
    CREATE QUERY tumbling AS Select Istream(Count(*)) From S [Range 10 Slide 10];
    CREATE QUERY both AS Select Istream(Count(*)) From S [Range 3] As A, S [Range 10 Slide 10] As B;
    CREATE QUERY above AS Select Dstream(*) From tumbling [Range 2];
    CREATE QUERY rising AS Select * From S Match_Recognize (Measures Count(*) As n Pattern (A+) Define A As v > 0);`;
  const S = [
    { ts: 1, v: 1 },
    { ts: 8, v: 1 },
  ];

  test("stops time at the job's latest timestamp, and lets only queries with Slide run on", async () => {
    const { of } = await runScript(SCRIPT, {
      S,
      Other: [
        { ts: 0, v: 0 },
        { ts: 9, v: 0 },
      ],
    });
    expect(of("sliding")).toEqual([
      [0, 0],
      [1, 1],
      [5, 0],
      [8, 1],
    ]);
    expect(of("tumbling")).toEqual([
      [0, 0],
      [10, 2],
      [20, 0],
    ]);
    expect(of("both")).toEqual([
      [0, 0],
      [10, 2],
      [12, 0],
    ]);
    expect(of("above")).toEqual([
      [3, 0],
      [13, 2],
    ]);
    expect(of("rising")).toEqual([[9, 2]]);
  });

  test("reports nothing if no element ever came", async () => {
    expect((await runScript(SCRIPT, { S: [] })).lines).toEqual([]);
  });

  test("of a stopped run reports what has been read, and no window or match that more input could change", async () => {
    const live = liveInput();
    const { run, result } = watch(await compileScript(SCRIPT), { inputs: { S: live.input } });
    live.send(...S);
    await eventually(() => expect(run.totals().events).toBe(2));
    run.stop();
    const { of } = await result;
    expect([of("sliding"), of("tumbling"), of("rising")]).toEqual([
      [
        [1, 1],
        [5, 0],
        [8, 1],
      ],
      [[1, 0]],
      [],
    ]);
  });
});

test("GENERATE feeds streams and tables in a run without input", async () => {
  const script = `CREATE STREAM S (k INT, u DOUBLE) TIMESTAMP BY ts GENERATE 4 Rows As (n % 2 As k, Random() As u, n * 10 As ts);
    CREATE TABLE T (k INT PRIMARY KEY, name TEXT) GENERATE 2 Rows As (n As k, 'k' || Cast(n As TEXT) As name);
    CREATE QUERY q AS Select Rstream(name, u) From S [Now], T Where S.k = T.k;`;
  const rows = (await runScript(script, {})).of("q");
  expect(rows.map(([ts, name]) => `${ts} ${name}`)).toEqual(["0 k0", "10 k1", "20 k0", "30 k1"]);
  expect(new Set(rows.map(([, , u]) => u)).size).toBe(4);
  expect((await runScript(script, {})).of("q")).toEqual(rows);
});

test("a faulty script is refused with the place and a suggestion", async () => {
  const compiled = await compileScript("CREATE STREAM S (price INT);\nSelect prise From S;");
  expect(() => describeJob(compiled)).toThrow(/^job\.cql:2:8: .*prise.*price/);
});
