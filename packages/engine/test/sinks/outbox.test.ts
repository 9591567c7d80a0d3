import { SinkError } from "@millrace/engine";
import { describe, expect, test } from "vitest";
import { compile, jobOf, liveInput } from "../support/run-job.ts";
import { down, events, EVENTS, lettersOf, memorySink, numbers, start, until } from "./support.ts";

const refusing = (isBad) => (delivery) => {
  if (delivery?.rows.columns[0].some(isBad)) throw new SinkError("refused", "no good");
};
const statusOf = (run, at = 0) => run.sinks.status()[at] ?? {};

describe("delivery", () => {
  test("each output is numbered by itself, and each sink gets all of it", async () => {
    const job = await compile(
      jobOf(`${EVENTS} events.output("out"); events.filter((e) => e.n % 2 === 1).output("odd");`),
    );
    const sinks = [memorySink(), memorySink({ name: "second" }), memorySink({ output: "ODD" })];
    const run = start(
      events(0, 9000),
      sinks.map(({ spec }) => spec),
      { job },
    );
    await run.finished;
    expect(sinks[0].got).toEqual(numbers(0, 9000));
    expect(sinks[1].ids).toEqual(sinks[0].ids);
    expect(sinks[2].got).toEqual(numbers(0, 4500).map((n) => 2 * n + 1));
    expect(sinks[2].ids).toEqual(sinks[0].ids.slice(0, 4500));
    expect(statusOf(run, 2)).toMatchObject({ name: "odd", state: "closed", position: 4500, lag: 0, waitingBytes: 0 });
  });

  test("a dead sink holds up neither the job nor another sink, and catches up", async () => {
    const [dead, well] = [memorySink(), memorySink({ name: "well" })];
    const trouble = [];
    dead.fault = down;
    const { input, send, end } = liveInput();
    const run = start(input, [dead.spec, well.spec], { onSinkTrouble: ({ state }) => trouble.push(state) });
    send(...events(0, 5000));
    await until(() => well.got.length === 5000);
    expect(statusOf(run)).toMatchObject({ state: "retrying", lag: 5000, lastError: { message: "it is down" } });
    expect(statusOf(run).waitingBytes).toBeGreaterThan(5000 * 8);
    dead.fault = null;
    end();
    await run.finished;
    expect(dead.got).toEqual(numbers(0, 5000));
    expect(trouble.map((state) => state === "retrying")).toEqual([true, false]);
  });

  test("past the bound it blocks the job, and loses nothing", async () => {
    const sink = memorySink({ maxBytes: 20_000 });
    sink.fault = down;
    const run = start(events(0, 20_000), [sink.spec], { settings: { batchSize: 100 } });
    let tries = 0;
    await until(() => statusOf(run).isBlocking);
    const { outputRows } = run.totals();
    sink.fault = () => down(tries++);
    await until(() => tries >= 2);
    expect(run.totals().outputRows).toBe(outputRows);
    expect(outputRows).toBeLessThan(2000);
    sink.fault = null;
    await run.finished;
    expect(sink.got).toEqual(numbers(0, 20_000));
  });

  test.each([
    ["fails", down],
    ["hangs", (delivery) => delivery && new Promise(() => {})],
  ])("past the bound, the oldest rows of a sink that %s become dead letters", async (_, fault) => {
    const sink = memorySink({ maxBytes: 20_000, whenFull: "dead-letter" });
    sink.fault = fault;
    const { input, send } = liveInput();
    const run = start(input, [sink.spec]);
    for (let from = 0; from < 5000; from += 100) send(...events(from, from + 100));
    await until(() => run.totals().outputRows === 5000 && statusOf(run).waitingBytes <= 20_000);
    const { deadLetters, lag } = statusOf(run);
    expect(deadLetters + lag).toBe(5000);
    expect(lag).toBeGreaterThan(0);
    const letters = await lettersOf(run.sinks.deadLetters("out"));
    expect(letters.map(({ n, number }) => [n, number])).toEqual(numbers(0, deadLetters).map((n) => [n, n]));
    expect(letters[0].reason).toContain("more than 20000 bytes were waiting");

    // More rows break off the write that hangs.
    sink.fault = null;
    send(...events(5000, 7000));
    await until(() => statusOf(run).position === 7000);
    const left = statusOf(run).deadLetters;
    expect(await run.sinks.resendDeadLetters("OUT")).toBe(left);
    expect(sink.got).toEqual([...numbers(left, 7000), ...numbers(0, left)]);
    expect(statusOf(run).deadLetters).toBe(0);
  });

  test("with its dead letters at their bound, a sink blocks until they are discarded", async () => {
    const sink = memorySink({ maxBytes: 5000, maxDeadBytes: 10_000, whenFull: "dead-letter" });
    sink.fault = down;
    const run = start(events(0, 10_000), [sink.spec], { settings: { batchSize: 100 } });
    await until(() => statusOf(run).isBlocking && statusOf(run).lastError?.message.includes("max-dead-bytes"));
    const { deadLetters } = statusOf(run);
    expect(await run.sinks.discardDeadLetters("out")).toBe(deadLetters);
    await until(() => statusOf(run).position > deadLetters);
    sink.fault = null;
    await run.finished;
    expect(deadLetters + statusOf(run).deadLetters + sink.got.length).toBe(10_000);
  });

  test("rows that landed unheard aren't left among the dead letters", async () => {
    const sink = memorySink({ maxBytes: 5000, whenFull: "dead-letter" }, { knowsPosition: true });
    sink.afterWrite = () => (sink.fault = down)();
    const { input, send } = liveInput();
    const run = start(input, [sink.spec]);
    send(...events(0, 10));
    await until(() => statusOf(run).state === "retrying");
    send(...events(10, 1000));
    await until(() => statusOf(run).deadLetters > 10);
    sink.fault = sink.afterWrite = null;
    await until(() => statusOf(run).state === "idle");
    await run.sinks.resendDeadLetters("out");
    expect(sink.got.toSorted((a, b) => a - b)).toEqual(numbers(0, 1000));
  });

  test("a refused row is named, and is tried until the destination takes it", async () => {
    const sink = memorySink();
    sink.fault = refusing((n) => n === 37);
    const run = start(events(0, 100), [sink.spec]);
    await until(() => statusOf(run).lastError);
    expect(statusOf(run).lastError.message).toMatch(/^row 37, {"n":37,"note":null}, was refused: no good/);
    expect(sink.got).toEqual(numbers(0, 37));
    sink.fault = null;
    await run.finished;
    expect(sink.got).toEqual(numbers(0, 100));
  });

  test("refused rows become dead letters, which can be sent again or discarded", async () => {
    const sink = memorySink({ whenRefused: "dead-letter" });
    sink.fault = refusing((n) => n % 25 === 3);
    const { input, send } = liveInput();
    const run = start(input, [sink.spec]);
    send(...events(0, 100));
    await until(() => statusOf(run).position === 100);
    expect(sink.got).toEqual(numbers(0, 100).filter((n) => n % 25 !== 3));
    sink.fault = refusing((n) => n === 28);
    expect(await run.sinks.resendDeadLetters("out")).toBe(3);
    expect(sink.got.slice(-3)).toEqual([3, 53, 78]);
    expect(await lettersOf(run.sinks.deadLetters("out"))).toEqual([
      { n: 28, note: null, number: 28, reason: "no good" },
    ]);
    sink.fault = down;
    await expect(run.sinks.resendDeadLetters("out")).rejects.toThrow("didn't take it all: it is down");
    expect(await run.sinks.discardDeadLetters("out")).toBe(1);
    expect(statusOf(run).deadLetters).toBe(0);
  });

  test("a range is sent again under the same ids, as long as the outbox keeps it", async () => {
    const sink = memorySink({ keepBytes: 10_000, maxBytes: 25_000 });
    const { input, send } = liveInput();
    const run = start(input, [sink.spec], { settings: { batchSize: 200 } });
    for (let from = 0; from < 20_000; from += 200) send(...events(from, from + 200));
    await until(() => statusOf(run).position === 20_000 && statusOf(run).oldest > 15_000);
    await run.sinks.resend("out", 19_500, 19_750);
    expect(sink.got.slice(20_000)).toEqual(numbers(19_500, 19_750));
    expect(sink.ids.slice(20_000)).toEqual(sink.ids.slice(19_500, 19_750));
    expect(statusOf(run).position).toBe(20_000);
    await expect(run.sinks.resend("out", 0, 10)).rejects.toThrow(/the rows \d+ to 19999 again, and not 0 to 9/);
    await expect(run.sinks.resend("out", 19_999, 20_001)).rejects.toThrow("not 19999 to 20000");
    await expect(run.sinks.resend("other", 0, 1)).rejects.toThrow('There is no sink "other". The job has: out');
  });
});

describe("the end of a run without a data directory", () => {
  test("it gives up on a sink that keeps failing, and says what is lost", async () => {
    const sink = memorySink({ giveUpMs: 20 });
    sink.fault = down;
    await expect(start(events(0, 7), [sink.spec]).finished).rejects.toThrow(
      `The sink "out" (memory) didn't get 7 rows: it is down. Without a data directory they are lost`,
    );
  });

  test("if so set, what is left becomes dead letters, which are handed over", async () => {
    const sink = memorySink({ giveUpMs: 0, whenFull: "dead-letter" });
    sink.fault = down;
    const letters = [];
    await start(events(0, 700), [sink.spec], { onDeadLetters: (some) => letters.push(some) }).finished;
    expect((await lettersOf(letters)).map(({ n }) => n)).toEqual(numbers(0, 700));
  });

  test("a stop ends a job that a dead sink blocks", async () => {
    const sink = memorySink({ maxBytes: 1000 });
    sink.fault = down;
    const run = start(events(0, 50_000), [sink.spec], { settings: { batchSize: 100 } });
    await until(() => statusOf(run).isBlocking && statusOf(run).lastError);
    run.stop();
    await expect(run.finished).rejects.toThrow(/didn't get \d+ rows: it is down/);
  });
});

test("sinks that can't be bound are refused", async () => {
  const { spec } = memorySink();
  expect(() => start([], [spec, spec])).toThrow('Two sinks are called "out"');
  expect(() => start([], [{ ...spec, maxBytes: 0 }])).toThrow("must be a whole number of at least 1");
  await expect(start([], [{ ...spec, output: "nope" }]).finished).rejects.toThrow('no output "nope". The job has: out');
});
