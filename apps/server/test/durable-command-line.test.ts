import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  closeSync,
  constants,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, launch, newDir } from "./harness.ts";
import { ENTRIES, ENTRIES_OUTPUT, ENTRIES_STATE, TOTALS } from "./jobs.ts";

const RUN = "run job.ts --no-check --strategy serial --output out";
const DURABLE = `${RUN} --data-dir data --dump-state state --problems problems --stats stats`;
const [HEADER, ...RECORDS] = ENTRIES.split(/(?<=\n)/);

function folder() {
  const dir = newDir();
  writeFileSync(join(dir, "job.ts"), TOTALS);
  const read = (name) => readFileSync(join(dir, name), "utf8");
  const start = (words) => launch(words.split(" "), dir);
  /** Feeds standard input, and gives the command once its output has so many lines. */
  const feed = async (words, text, lines) => {
    const command = start(words);
    command.child.stdin.write(text);
    await eventually(() => expect(read("out").split("\n")).toHaveLength(lines + 1));
    return command;
  };
  const pipe = (words, text) => {
    const command = start(words);
    command.child.stdin.end(text);
    return command.ended;
  };
  return { path: (name) => join(dir, name), read, start, feed, pipe };
}

test("after a kill standard input goes on, each line is written once, and a finished job stays as it is", async () => {
  const { path, read, feed, pipe } = folder();
  const command = `${DURABLE} --input entries=- --snapshot-every 1ms`;
  const killed = await feed(command, `${HEADER}${RECORDS[0]}0,late,1\nx,bad,1\n${RECORDS[1]}`, 2);
  killed.child.kill("SIGKILL");
  await killed.ended;
  appendFileSync(path("out"), '{"stream":"res');

  const resumed = await pipe(command, HEADER + RECORDS[2] + RECORDS[3]);
  expect(resumed).toMatchObject({ status: 3, stderr: expect.stringContaining("goes on with record 5") });
  expect([read("out"), read("state")]).toEqual([ENTRIES_OUTPUT, ENTRIES_STATE]);
  const problems = read("problems")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(problems.map(({ raw, event }) => raw ?? event).sort()).toEqual([
    "x,bad,1",
    '{"at":0,"name":"late","amount":1}',
  ]);
  expect(JSON.parse(read("stats"))).toMatchObject({ events: 4, late: 1, rejected: 1, committed: 3, aborted: 1 });

  const before = ["out", "state", "problems"].map(read);
  expect(await pipe(command, ENTRIES)).toMatchObject({ status: 3, stderr: expect.stringContaining("has ended") });
  expect(["out", "state", "problems"].map(read)).toEqual(before);

  rmSync(path("out"));
  expect(await pipe(command, "")).toMatchObject({ status: 2, stderr: expect.stringContaining("out no longer holds") });
});

test("Ctrl-C suspends, input that starts over is skipped, and a backup of the running job is behind its file", async () => {
  const { read, start, feed, pipe } = folder();
  const command = `${DURABLE} --input entries=- --input-restarts`;
  const running = await feed(command, HEADER + RECORDS[0] + RECORDS[1], 2);
  expect((await start("backup data copy").ended).status).toBe(0);
  // As in a pipeline, the producer goes with the signal.
  running.child.stdin.end();
  running.child.kill("SIGINT");
  expect(await running.ended).toMatchObject({ status: 130, stderr: expect.stringContaining("Suspended") });
  expect((await pipe(command, ENTRIES)).status).toBe(0);
  expect(read("out")).toBe(ENTRIES_OUTPUT);

  expect((await start("restore copy restored").ended).status).toBe(0);
  const restored = command.replace("--data-dir data", "--data-dir restored");
  expect(await pipe(restored, ENTRIES)).toMatchObject({ status: 2, stderr: expect.stringContaining("out is ahead") });
  expect(read("out")).toBe(ENTRIES_OUTPUT);
  expect((await pipe(restored.replace("--output out", "--output rest"), ENTRIES)).status).toBe(0);
  expect([read("rest"), read("state")]).toEqual([ENTRIES_OUTPUT, ENTRIES_STATE]);
});

test("a job that waits on a silent FIFO exits by itself when it is stopped", async () => {
  const { path, read, start } = folder();
  execFileSync("mkfifo", [path("fifo")]);
  const writer = openSync(path("fifo"), constants.O_RDWR);
  writeSync(writer, ENTRIES);
  const { child, ended } = start(`${RUN} --input entries=fifo`);
  await eventually(() => expect(read("out")).toBe(ENTRIES_OUTPUT));
  child.kill("SIGTERM");
  // A process that its signal has to end has no status.
  expect((await ended).status).toBe(143);
  closeSync(writer);
});
