import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readDeadLetters, readSinks, restoreBackup } from "@millrace/engine";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../support/crash-job.ts";
import { liveInput } from "../support/run-job.ts";
import { down, events, lettersOf, linesOf, memorySink, numbers, runFor, start, until } from "./support.ts";

const numbersIn = (path) => linesOf(path).map((line) => JSON.parse(line).row.n);

describe("between runs", () => {
  test("a stop leaves what a dead sink lacks for the next run", async () => {
    const [dataDir, sink] = [scratchFolder(), memorySink()];
    await runFor(events(0, 5), [sink.spec], { dataDir });
    sink.fault = down;
    await runFor(events(5, 9), [sink.spec], { dataDir });
    expect(await readSinks(dataDir)).toMatchObject([{ name: "out", position: 5, lag: 4, deadLetters: 0 }]);
    sink.fault = null;
    await runFor([], [sink.spec], { dataDir });
    expect(sink.got).toEqual(numbers(0, 9));
  });

  test("at the end of input a sink that keeps failing fails the run, and the same run again delivers", async () => {
    const [dataDir, sink] = [scratchFolder(), memorySink({ giveUpMs: 0 })];
    sink.fault = down;
    await expect(start(events(0, 5), [sink.spec], { dataDir }).finished).rejects.toThrow(
      "They wait in the data directory",
    );
    sink.fault = null;
    await start([], [sink.spec], { dataDir }).finished;
    await start([], [sink.spec], { dataDir }).finished;
    expect(sink.got).toEqual(numbers(0, 5));
  });

  test("dead letters can be read while no run has the directory", async () => {
    const [dataDir, sink] = [scratchFolder(), memorySink({ giveUpMs: 0, whenFull: "dead-letter" })];
    sink.fault = down;
    await start(events(0, 2), [sink.spec], { dataDir }).finished;
    expect(await lettersOf(readDeadLetters(dataDir, "out"))).toMatchObject([{ n: 0, reason: "it is down" }, { n: 1 }]);
  });

  test("a sink that is added starts at the next row, or at the oldest that is kept", async () => {
    const dataDir = scratchFolder();
    const [first, next, oldest] = [
      memorySink(),
      memorySink({ name: "next" }),
      memorySink({ name: "old", start: "oldest" }),
    ];
    await runFor(events(0, 3), [], { dataDir });
    await runFor(events(3, 6), [first.spec], { dataDir });
    await runFor(events(6, 9), [first.spec, next.spec, oldest.spec], { dataDir });
    expect([first.got, next.got, oldest.got]).toEqual([numbers(3, 9), numbers(6, 9), numbers(3, 9)]);
    expect(next.ids.map((id) => id.split(":")[1])).toEqual(["6", "7", "8"]);
  });

  test("a sink is dropped only on request, and its files go with it", async () => {
    const dataDir = scratchFolder();
    await runFor(events(0, 3), [memorySink().spec], { dataDir });
    await expect(runFor([], [], { dataDir })).rejects.toThrow(
      'has the sink "out" (memory), and this run leaves it out',
    );
    expect(readdirSync(join(dataDir, "outbox"))).toHaveLength(3);
    await runFor([], [], { dataDir, dropSinks: true });
    expect(readdirSync(join(dataDir, "outbox"))).toEqual(["sinks"]);
  });

  test("a sink with another destination goes on from its position", async () => {
    const [dataDir, folder] = [scratchFolder(), scratchFolder()];
    const [a, b] = ["a", "b"].map((name) => ({ kind: "file", path: join(folder, name) }));
    for (const [at, sink] of [a, b, a].entries()) await runFor(events(2 * at, 2 * at + 2), [sink], { dataDir });
    expect([numbersIn(a.path), numbersIn(b.path)]).toEqual([
      [0, 1, 4, 5],
      [2, 3],
    ]);
  });

  test("a destination that has lost rows gets them again", async () => {
    const [dataDir, sink] = [scratchFolder(), memorySink({}, { knowsPosition: true })];
    await runFor(events(0, 6), [sink.spec], { dataDir });
    sink.position = { rows: (sink.got.length = 2) };
    await runFor(events(6, 8), [sink.spec], { dataDir });
    expect(sink.got).toEqual(numbers(0, 8));
  });

  test("an outbox that has lost rows is a clear stop", async () => {
    const [dataDir, sink] = [scratchFolder(), memorySink()];
    await runFor(events(0, 3), [sink.spec], { dataDir });
    const rows = readdirSync(join(dataDir, "outbox")).find((name) => name.startsWith("rows"));
    rmSync(join(dataDir, "outbox", rows), { recursive: true });
    await expect(runFor([], [sink.spec], { dataDir })).rejects.toThrow(
      'The outbox of "out" is damaged: it lacks the rows 0 to 2',
    );
  });
});

describe("a restored job", () => {
  /** The job is backed up after 3 events, and then takes `more`. Gives the restored directory. */
  async function restored(sink, more = events(3, 6)) {
    const folder = scratchFolder();
    const { input, send } = liveInput();
    const run = start(input, [sink], { dataDir: join(folder, "first") });
    send(...events(0, 3));
    await until(() => run.sinks.status()[0]?.position === 3);
    await run.backup(join(folder, "backup"));
    send(...more);
    await until(() => run.sinks.status()[0].position === 3 + more.length);
    run.stop();
    await run.finished;
    await restoreBackup(join(folder, "backup"), join(folder, "restored"));
    return join(folder, "restored");
  }
  const fileSink = () => ({ kind: "file", path: join(scratchFolder(), "out") });

  test("goes on if its sink has had nothing since", async () => {
    const sink = fileSink();
    await runFor(events(3, 5), [sink], { dataDir: await restored(sink, []) });
    expect(numbersIn(sink.path)).toEqual(numbers(0, 5));
  });

  test("ends if it had finished", async () => {
    const [sink, folder] = [fileSink(), scratchFolder()];
    const run = start(events(0, 3), [sink], { dataDir: join(folder, "first") });
    await run.finished;
    await run.backup(join(folder, "backup"));
    const dataDir = join(folder, "restored");
    await restoreBackup(join(folder, "backup"), dataDir);
    await start([], [sink], { dataDir }).finished;
    expect(numbersIn(sink.path)).toEqual(numbers(0, 3));
    expect(readdirSync(dataDir)).not.toContain("restored");
  });

  test.each([
    ["skip", events(3, 8), numbers(0, 8)],
    ["append", events(10, 12), [...numbers(0, 6), 10, 11]],
  ])("stops if its sink is ahead, until it is told to %s", async (whenAhead, input, expected) => {
    const sink = fileSink();
    const dataDir = await restored(sink);
    await expect(start(liveInput().input, [sink], { dataDir }).finished).rejects.toThrow(
      /it is ahead of the job: it has had 6 rows, and the job has sent it at most 3.*when-ahead=skip/,
    );
    await runFor(input, [{ ...sink, whenAhead }], { dataDir });
    await runFor([], [sink], { dataDir });
    expect(numbersIn(sink.path)).toEqual(expected);
  });

  test("stops for a sink that can't tell, and new rows then get new ids", async () => {
    const sink = memorySink();
    const dataDir = await restored(sink.spec);
    await expect(start(liveInput().input, [sink.spec], { dataDir }).finished).rejects.toThrow(
      "can't tell whether it is ahead",
    );
    await runFor(events(10, 13), [{ ...sink.spec, whenAhead: "append" }], { dataDir });
    const byId = new Map(sink.ids.map((id, at) => [id, sink.got[at]]));
    expect([...byId.values()]).toEqual(expect.arrayContaining([...numbers(0, 6), 10, 11, 12]));
  });

  test("an old copy of the directory stops too, even if the job overtook the sink while it was down", async () => {
    const [dataDir, copy, sink] = [scratchFolder(), scratchFolder(), memorySink({}, { knowsPosition: true })];
    await runFor(events(0, 3), [sink.spec], { dataDir });
    cpSync(dataDir, copy, { recursive: true });
    await runFor(events(3, 6), [sink.spec], { dataDir });
    sink.fault = down;
    await runFor(events(10, 20), [sink.spec], { dataDir: copy });
    sink.fault = null;
    await expect(start(liveInput().input, [sink.spec], { dataDir: copy }).finished).rejects.toThrow("ahead of the job");
    expect(sink.got).toEqual(numbers(0, 6));
  });
});

test("a job isn't finished while rows wait for a sink, also if it is stopped as it starts", async () => {
  const [dataDir, sink] = [scratchFolder(), memorySink({ giveUpMs: 0 })];
  sink.fault = down;
  await expect(start(events(0, 3), [sink.spec], { dataDir }).finished).rejects.toThrow("didn't get 3 rows");
  const run = start([], [sink.spec], { dataDir });
  run.stop();
  await run.finished;
  expect(run.durability().state).toBe("suspended");
});
