import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { eventually, launch, newDir } from "./harness.ts";

// What goes wrong around a run on Flink, with stand-ins for Java and the cluster. `flink/` has the real ones.

const JOB = "CREATE STREAM S (t INT, s TEXT) TIMESTAMP BY t;\nCREATE QUERY texts AS Select s From S;";
const SUBMITS = `echo '{"jobId":"abc"}'`;
const OVERVIEW = { "flink-version": "2.1.0", "slots-available": 2 };

/** `answer` gives the status and body for each question about the job. */
async function mockCluster(answer = (_method) => [404, {}], overview: unknown = OVERVIEW) {
  const server = createServer(({ url, method }, response) => {
    const fixed = {
      overview,
      config: [],
      exceptions: { exceptionHistory: { entries: [] } },
      checkpoints: { counts: {} },
    };
    const known = fixed[url.split("/").at(-1)];
    const [status, body] = known ? [200, known] : answer(method);
    response.writeHead(status).end(typeof body === "string" ? body : JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { server, address: `127.0.0.1:${server.address().port}` };
}

const jobIn = (state) => [200, { state, duration: 1, vertices: [] }];

function runOn(address, { java = SUBMITS, flags = [], input = '{"t":1,"s":"a"}\n', jar = "2.1.0" } = {}) {
  const dir = newDir();
  for (const folder of ["lib", "bin", "shared"]) mkdirSync(join(dir, folder));
  writeFileSync(join(dir, `lib/flink-dist-${jar}.jar`), "");
  if (java) writeFileSync(join(dir, "bin/java"), `#!/bin/sh\n${java}\n`, { mode: 0o755 });
  writeFileSync(join(dir, "job.cql"), JOB);
  writeFileSync(join(dir, "in.jsonl"), input);
  const args = ["run", "job.cql", "--input", "S=in.jsonl", "--on", `flink=${address}`, "--shared-dir", "shared"];
  const run = launch([...args, ...flags], dir, { FLINK_HOME: dir, PATH: join(dir, "bin") });
  return { ...run, dir, folders: () => readdirSync(join(dir, "shared")).map((name) => join(dir, "shared", name)) };
}

test.each([
  ["no Java", { java: null }, 2, /needs the java of JDK 17 on the PATH: no such file/],
  ["a Java without a compiler", { java: "echo no jdk.compiler >&2; exit 1" }, 2, /JDK 17.*no jdk.compiler/],
  ["the jars of another release", { jar: "1.20.0" }, 2, /FLINK_HOME.*Flink 2\.1/],
  ["a job that Flink rejects", { java: `echo '{"error":"no way"}'` }, 1, /didn't take the job: no way/],
  ["too few slots", { flags: ["--parallelism", "3"] }, 1, /parallelism of only 2/],
  ["a shared folder that is a file", { flags: ["--shared-dir", "job.cql"] }, 2, /Can't write to the shared folder/],
  ["the text that stands for NULL", { input: '{"t":1,"s":"~null~"}\n' }, 2, /~null~ in s/],
  ["a time before 1970", { input: '{"t":-1,"s":"a"}\n' }, 2, /years 1970 to 9998/],
])("%s is named, and leaves no files", async (_, setup, status, message) => {
  const run = runOn((await mockCluster()).address, setup);
  expect(await run.ended).toEqual({ status, stdout: "", stderr: expect.stringMatching(message) });
  expect(run.folders()).toEqual([]);
});

test("an address that leads to no cluster is named", async () => {
  const { server, address } = await mockCluster(undefined, "<html>");
  expect((await runOn(`${address}/jobs`).ended).stderr).toContain("must be that of its REST API");
  expect((await runOn(address).ended).stderr).toContain(`http://${address} doesn't answer as Flink does`);
  server.removeAllListeners("request").on("request", ({ socket }) => socket.destroy());
  expect((await runOn(address).ended).stderr).toContain(`Can't reach Flink at http://${address}`);
});

test("a run outlasts an outage of its cluster, and prints what Flink has committed", async () => {
  let answer = [502, "Bad Gateway"];
  const run = runOn((await mockCluster(() => answer)).address);
  await eventually(() => expect(run.printed.stderr).toContain("Trying again"));
  const output = join(run.folders()[0], "output/texts");
  mkdirSync(output, { recursive: true });
  writeFileSync(join(output, "part-0"), '{"s":"a\u2028b","_ts":1}\n');
  writeFileSync(join(output, ".part-1.inprogress"), '{"s":"uncommitted","_ts":2}\n');
  answer = jobIn("FINISHED");
  expect(await run.ended).toMatchObject({ status: 0, stdout: '{"stream":"texts","ts":1,"row":{"s":"a\u2028b"}}\n' });
  expect(run.folders()).toEqual([]);
});

test("if the cluster forgets the job, its files are kept and named", async () => {
  const run = runOn((await mockCluster(() => [404, { errors: ["Job abc not found"] }])).address);
  const { status, stderr } = await run.ended;
  expect([status, stderr]).toEqual([1, expect.stringContaining("Job abc not found")]);
  expect(stderr).toContain(`files are in ${run.folders()[0]}`);
});

test("Ctrl-C while a job is being submitted cancels it, even with --detach", async () => {
  let state = "RUNNING";
  const { address } = await mockCluster((method) => jobIn(method === "PATCH" ? (state = "CANCELED") : state));
  const java = `: > planning; until [ -e go ]; do /bin/sleep 0.1; done; ${SUBMITS}`;
  const run = runOn(address, { java, flags: ["--detach"] });
  await eventually(() => expect(existsSync(join(run.dir, "planning"))).toBe(true));
  run.child.kill("SIGINT");
  await eventually(() => expect(run.printed.stderr).toContain("Cancelling")).finally(() =>
    writeFileSync(join(run.dir, "go"), ""),
  );
  expect([(await run.ended).status, state]).toEqual([130, "CANCELED"]);
});

test("export prints a script and writes its input, or refuses at the line", async () => {
  const dir = newDir();
  writeFileSync(join(dir, "job.cql"), JOB);
  writeFileSync(join(dir, "in.jsonl"), '{"t":2,"s":"say \\"a\\""}\n{"t":1}\n');
  const exported = () => launch("export --to flink job.cql --input S=in.jsonl --shared-dir to".split(" "), dir).ended;
  expect(await exported()).toMatchObject({ status: 0, stdout: expect.stringContaining("to/input/S.csv'") });
  expect(readFileSync(join(dir, "to/input/S.csv"), "utf8")).toBe('1,~null~,1\n2,"say ""a""",2\n');
  writeFileSync(join(dir, "job.cql"), `${JOB}\nSelect s From S [Rows 2];`);
  expect(await exported()).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(/job.cql:3:.*Rows 1/) });
});
