// What pages take for granted: the reader's own files, jobs and tokens.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { CHECKOUT } from "./pages.ts";
import type { Project } from "./project.ts";

const FLIGHTS = "date,origin,destination\n2001-01-01 00:47,DTW,LAS\n";

/** Links only the jobs, so that a project's vitest finds no test of the checkout's. */
function withExamples(project: Project) {
  const folders = readdirSync(`${CHECKOUT}/examples`, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  for (const { name } of folders) if (name !== "node_modules") project.link(`examples/${name}`);
}

function inCheckout(project: Project) {
  withExamples(project);
  project.link("apps/server/bin");
}

const initialized = (project: Project) => project.run("millrace init");

async function newToken({ server }: Project, job: string, scope: "ingest" | "read") {
  const { id } = (await server.api.jobs.list.query()).find(({ name }) => name === job);
  return (await server.api.tokens.create.mutate({ jobId: id, label: "manual", scope })).secret;
}

async function startExample({ server }: Project, example: string, streams: string[]) {
  const job = await server.api.jobs.create.mutate({ example });
  const inputs = Object.fromEntries(streams.map((stream) => [stream, { kind: "http" as const }]));
  await server.runIs(await server.api.runs.start.mutate({ jobId: job.id, inputs }), { status: "running" });
}

export const SETUPS: Record<string, (project: Project) => unknown> = {
  "README.md": inCheckout,
  "docs/architecture.md": inCheckout,
  "docs/archive.md": withExamples,
  "docs/batches.md": initialized,
  "docs/compare.md": withExamples,
  "docs/examples.md": withExamples,
  "docs/flink.md": withExamples,
  "docs/invoke.md": withExamples,
  "docs/projects.md": initialized,

  "docs/command-line.md"(project) {
    withExamples(project);
    project.write("flights.csv", FLIGHTS);
  },

  "docs/durability.md"(project) {
    withExamples(project);
    project.write("flights.csv", FLIGHTS);
  },

  async "docs/http.md"(project) {
    await project.serve();
    await startExample(project, "payments", ["payments", "deposits"]);
    await startExample(project, "sensors", ["readings"]);
    project.env.INGEST_TOKEN = await newToken(project, "payments", "ingest");
    project.env.READ_TOKEN = await newToken(project, "payments", "read");
    project.env.SENSORS_TOKEN = await newToken(project, "sensors", "ingest");
  },

  "docs/input.md"(project) {
    withExamples(project);
    project.write("flights.csv", FLIGHTS);
    project.write("flights.csv.gz", gzipSync(FLIGHTS));
    project.write("orders.csv", "at,sku,units\n2026-01-05 09:00,tea,6\n");
  },

  "docs/queries.md": (project) => project.write("bids.csv", "ts,item_id,bid_price\n1,7,10.5\n"),

  async "docs/redeploy.md"(project) {
    await project.run("millrace init && millrace run job.ts --data-dir state --output out.jsonl");
    const edited = readFileSync(project.path("job.ts"), "utf8")
      .replace(
        "{ units: t.int.default(params.initial) }",
        '{ free: t.float.default(params.initial).renamedFrom("units"), shelf: t.text.default("A") }',
      )
      .replaceAll("item.units", "item.free");
    project.write("edited.ts", edited);
  },

  async "docs/server.md"(project) {
    project.env.MILLRACE_TOKEN = (await project.serve()).token;
  },
};
