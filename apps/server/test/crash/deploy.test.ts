import { expect, test } from "vitest";
import { launch, newDir, serve } from "../harness.ts";
import { TOTALS } from "../jobs.ts";
import { writeFiles } from "../shop-project.ts";

const ANSWERING = TOTALS.replace(".output(", ".reply().output(");

test("a deploy whose command or server is killed loses nothing, and can be given again", async () => {
  let server = await serve();
  const dir = newDir();
  const deploy = (factor) => {
    writeFiles(dir, { "job.ts": ANSWERING.replace("row.total += amount", `row.total += amount * ${factor}`) });
    return launch(["deploy", "job.ts", "--no-check", "--server", server.url.href], dir);
  };
  await deploy(1).ended;
  const [{ id: jobId, lastRun }] = await server.api.jobs.list.query();
  const { secret } = await server.api.tokens.create.mutate({ jobId, label: "test", scope: "ingest" });
  const addOne = async () => {
    const init = { method: "POST", headers: { authorization: `Bearer ${secret}` }, body: '{"name":"a","amount":1}' };
    return (await server.request("/jobs/totals/streams/entries", init)).json();
  };
  // Without a pause between the questions, since the status doesn't last long.
  const untilDeploying = async ({ child }) => {
    while ((await server.api.runs.get.query(lastRun)).status !== "deploying") expect(child.exitCode).toBeNull();
  };
  expect(await addOne()).toMatchObject({ total: 1 });

  const killed = deploy(10);
  await untilDeploying(killed);
  killed.child.kill("SIGKILL");
  await server.runIs(lastRun, { status: "running", jobVersion: 2 });
  expect(await addOne()).toMatchObject({ total: 11 });

  const cutOff = deploy(100);
  await untilDeploying(cutOff);
  server.child.kill("SIGKILL");
  expect(await cutOff.ended).toMatchObject({ status: 1, stderr: expect.stringContaining("may have been carried out") });
  server = await serve(server.cwd);
  await server.runIs(lastRun, { status: "running" });
  expect(await deploy(100).ended).toMatchObject({ status: 0, stderr: "" });
  expect(await addOne()).toMatchObject({ total: 111 });
  await server.runIs(lastRun, { jobVersion: 3, totals: { events: 3 } });
}, 400_000);
