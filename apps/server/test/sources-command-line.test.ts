import { appendFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freePort, HOST, startKafka } from "../../../packages/engine/test/connectors/servers.ts";
import { eventually, launch, newDir } from "./harness.ts";

const JOB = `import { job, t } from "millrace";
export default job("copy", (j) => void j.stream("in", { ts: t.int }, { time: "ts" }).output("out"));`;

function folder() {
  const dir = newDir();
  writeFileSync(join(dir, "job.ts"), JOB);
  const start = (...words) => launch([..."run job.ts --no-check --strategy serial".split(" "), ...words], dir);
  const timesIn = (name) =>
    readFileSync(join(dir, name), "utf8")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line).ts);
  return { path: (name) => join(dir, name), start, timesIn };
}

test("a followed file goes on after a kill and a rotation", async () => {
  const { path, start, timesIn } = folder();
  const words = ["--input", "in=follow:log.csv", "--output", "out", "--data-dir", "data"];
  writeFileSync(path("log.csv"), "ts\n1\n2\n");
  const killed = start(...words);
  await eventually(() => expect(timesIn("out")).toContain(1));
  killed.child.kill("SIGKILL");
  await killed.ended;
  appendFileSync(path("log.csv"), "3\n");
  renameSync(path("log.csv"), path("log.csv.1"));
  writeFileSync(path("log.csv"), "ts\n4\n5\n");
  const resumed = start(...words);
  await eventually(() => expect(timesIn("out").slice(0, 4)).toEqual([1, 2, 3, 4]));
  resumed.child.kill("SIGINT");
  await resumed.ended;
});

test("a topic is read until Ctrl-C", async () => {
  const [{ start, timesIn }, kafka] = [folder(), await startKafka()];
  onTestFinished(kafka.remove);
  await kafka.kcat(["-P", "-t", "events", "-p", "0"], "1\n2\n");
  const running = start(
    "--input",
    `in=kafka://${kafka.address}/events#partition-idle=0s`,
    "--format",
    "csv",
    "--output",
    "out",
  );
  await eventually(() => expect(timesIn("out")).toContain(1));
  running.child.kill("SIGINT");
  await running.ended;
  expect(timesIn("out")).toEqual([1, 2]);
});

test("a wrong URL and a broker that is down are named without the password", async () => {
  const { start } = folder();
  const wrong = await start("--input", `in=kafka://ann:hunter2@${HOST}`).ended;
  expect(wrong).toMatchObject({ status: 2, stderr: expect.stringContaining("--input in: the URL must be kafka://") });
  const address = `${HOST}:${await freePort()}`;
  const waiting = start("--input", `in=nats://ann:hunter2@${address}/events`);
  let stderr = "";
  waiting.child.stderr.on("data", (text) => (stderr += text));
  await eventually(() => expect(stderr).toContain(`nats://${address}/events`));
  waiting.child.kill("SIGINT");
  await waiting.ended;
  expect(wrong.stderr + stderr).not.toContain("hunter2");
});
