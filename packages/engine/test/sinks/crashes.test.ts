import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SinkError } from "@millrace/engine";
import { expect, test } from "vitest";
import { probe } from "../invocation/support.ts";
import { compileScript } from "../query/runtime/support.ts";
import { runWithCrashes, scratchFolder } from "../support/crash-job.ts";
import { FaultyDisk } from "../support/faulty-disk.ts";
import { compile, eventsInput, jobOf, liveInput, range } from "../support/run-job.ts";
import { crashDeliveries, SEEDS } from "./crash-deliveries.ts";
import { COPY, events, EVENTS, memorySink, numbers, start, until, webhookServer } from "./support.ts";

test.each(SEEDS)("through crashes, files are as after a clean run (seed %i)", async (seed) => {
  const job = await compileScript(`CREATE STREAM events (n INT, note TEXT) TIMESTAMP BY n;
    CREATE QUERY latest AS SELECT n % 3 AS k, count(*) AS c FROM events [ROWS 7] GROUP BY n % 3;
    CREATE QUERY notes AS SELECT * FROM events WHERE n % 2 = 0;`);
  const folder = scratchFolder();
  const input = events(0, 400, 'a,"\n');
  const sinksOf = (run) => [
    { kind: "file", output: "latest", path: join(folder, `${run}.jsonl`), keepBytes: 0, maxBytes: 3000 },
    { kind: "file", output: "notes", path: join(folder, `${run}.csv`) },
  ];
  await start(input, sinksOf("clean"), { job }).finished;
  const { timesAhead } = await crashDeliveries(input, sinksOf("crashed"), seed, () => ({ job }));
  expect(timesAhead).toBeGreaterThan(0);
  for (const type of ["jsonl", "csv"]) {
    const [clean, crashed] = ["clean", "crashed"].map((run) => readFileSync(join(folder, `${run}.${type}`), "utf8"));
    expect(clean.length).toBeGreaterThan(1000);
    expect(crashed).toBe(clean);
  }
});

test.each(SEEDS)(
  "a webhook gets every row, and an id never means two rows, under any scheme (seed %i)",
  async (seed) => {
    const job = await compile(
      jobOf(`${EVENTS}
      const call = ({ n }) => new Promise((done) => setTimeout(done, (n * 7) % 5, { square: n * n }));
      events.invoke("slow", { call, row: { square: t.int } }).output("out");`),
    );
    const { url, requests } = await webhookServer();
    const options = (attempt) => ({
      job,
      settings: { scheme: ["atsi", "opatsi", "atsi"][attempt % 3], maxInFlight: 6 },
    });
    const { timesAhead } = await crashDeliveries(
      events(0, 200),
      [{ kind: "webhook", url, batchRows: 5 }],
      seed,
      options,
    );
    expect(timesAhead).toBeGreaterThan(0);
    const byId = new Map();
    for (const { id, row } of requests.flatMap(({ body }) => body)) {
      expect(row).toEqual(byId.get(id) ?? row);
      byId.set(id, row);
    }
    const order = [...byId.values()].map(({ n }) => n);
    expect(order).not.toEqual(numbers(0, 200));
    expect(order.sort((a, b) => a - b)).toEqual(numbers(0, 200));
  },
);

test.each(SEEDS)("through crashes, each row is delivered once or is a dead letter (seed %i)", async (seed) => {
  const sink = memorySink({ output: "out", whenRefused: "dead-letter" }, { knowsPosition: true });
  sink.fault = (delivery) => {
    if (delivery?.rows.columns[0].some((n) => n % 20 === 7)) throw new SinkError("refused", "no good");
  };
  const options = { chunk: 3, settings: { batchSize: 4 }, inputs: { events: events(0, 120) }, sinks: [sink.spec] };
  const { dataDir } = await runWithCrashes(COPY, options, { seed, crashes: 10 });
  expect(sink.got).toEqual(numbers(0, 120).filter((n) => n % 20 !== 7));
  sink.fault = null;
  const again = start({ kind: "events", events: [] }, [sink.spec], { dataDir });
  expect(await again.sinks.resendDeadLetters("out")).toBe(6);
  await again.finished;
  expect(sink.got.slice(114)).toEqual(range(6, (at) => 20 * at + 7));
});

test("rows that overtook others keep their numbers when the job resumes under a scheme that keeps order", async () => {
  const job = await compile(
    jobOf(`${EVENTS} events.invoke("slow", { call: ({ n }) => probe.call(n) }).output("out");`),
  );
  const calls = probe({ call: (n) => (n === 0 ? new Promise(() => {}) : undefined) });
  const [dataDir, sink] = [scratchFolder(), memorySink({}, { knowsPosition: true })];
  const { input, send } = liveInput();
  const run = start(input, [sink.spec], { job, dataDir, settings: { scheme: "atsi" } });
  send(...events(0, 4));
  await until(() => sink.got.length === 3);
  run.abort(new Error("crash"));
  await run.finished.catch(() => {});

  calls.call = () => undefined;
  await start(events(4, 6), [sink.spec], { job, dataDir, settings: { scheme: "opatsi" } }).finished;
  expect(sink.got).toEqual([1, 2, 3, 0, 4, 5]);
});

test("a disk that fills under the outbox is a clear stop, and nothing is lost", async () => {
  const [dataDir, disk, sink] = [scratchFolder(), new FaultyDisk(), memorySink({}, { knowsPosition: true })];
  const input = () => ({ ...eventsInput(events(0, 500), 100), restarts: true });
  disk.beforeCall = (call, path) => {
    disk.freeBytes = call === "write" && /outbox.rows-.*log$/.test(path) ? 100 : Infinity;
  };
  await expect(start(input(), [sink.spec], { dataDir, disk }).finished).rejects.toThrow(/outbox.*the disk is full/);
  await start(input(), [sink.spec], { dataDir }).finished;
  expect(sink.got).toEqual(numbers(0, 500));
});
