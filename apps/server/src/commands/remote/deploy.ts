import { JobError, portableSource, UsageError } from "@millrace/engine";
import { formatStateDiff } from "@millrace/shared";
import { MAX_SOURCE_BYTES, SOURCE_LIMIT } from "@millrace/shared/limits";
import { parse } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { JobSummary, Program } from "../../api/job-types.ts";
import type { RunDetail, RunSummary } from "../../api/run-types.ts";
import { jobNameSchema } from "../../api/schemas.ts";
import type { RunSetup } from "../../api/setup-schemas.ts";
import { describeInProcess } from "../../processes/ask-process.ts";
import { EXIT } from "../exit-status.ts";
import { loadJob } from "../load-job.ts";
import type { DeployFlags } from "../remote.ts";
import { hasState, planSetup, type PlannedSetup } from "./deploy-setup.ts";
import { ServerClient } from "./server-client.ts";
import { stopRun } from "./stop.ts";

interface Deployment extends PlannedSetup {
  server: ServerClient;
  name: string;
  program: Program;
  flags: DeployFlags;
}

/** Nothing on the server changes until it has built the job and reviewed what becomes of the state. */
export async function deploy(path: string, flags: DeployFlags): Promise<void> {
  const server = new ServerClient(flags.server);
  delete process.env.MILLRACE_TOKEN;
  delete process.env.MILLRACE_SERVER;
  const compiled = await loadJob(path, flags.check);
  // A name with a dot may be a generator's setting, which only the description can tell.
  const plainParams = [...(flags.set ?? [])].filter(([name]) => !name.includes("."));
  const description = await describeInProcess(compiled, Object.fromEntries(plainParams));
  const language = compiled.scriptFile === undefined ? "typescript" : "cql";
  const program = { language, source: await sourceOf(path, flags) } as const;
  const name = nameOf(flags.name ?? (language === "cql" ? parse(path).name : description.name));

  const job = (await server.query("jobs.list", undefined)).find((each) => each.name === name);
  if (job && job.language !== language)
    throw new UsageError(`The server's job "${name}" is in another language. Choose another name with --name`);
  const run = job?.lastRun && !flags.fresh ? await server.query("runs.get", { id: job.lastRun.id }) : undefined;
  const deployment = { server, name, program, flags, ...planSetup(description, flags, run) };
  await checkOnServer(deployment);
  if (job && run && hasState(run)) return redeploy(deployment, job, run);
  if (run?.endedAt === null)
    throw new UsageError(`The run of ${name} isn't durable, so its state can't be kept. Start afresh with --fresh`);
  await start(deployment, job);
}

async function sourceOf(path: string, { external }: DeployFlags): Promise<string> {
  const source = await portableSource(path, external);
  if (Buffer.byteLength(source) <= MAX_SOURCE_BYTES) return source;
  throw new UsageError(
    `With its imports, ${path} is larger than the limit of ${SOURCE_LIMIT} for a job's source. ` +
      "Raise that here and on the server, or install large packages there and name them with --external",
  );
}

function nameOf(wanted: string): string {
  const { data, error } = jobNameSchema.safeParse(wanted);
  if (data !== undefined) return data;
  throw new UsageError(`The job can't be called "${wanted}": ${error.issues[0].message}. Choose a name with --name`);
}

async function checkOnServer({ server, program, setup }: Deployment): Promise<void> {
  const { diagnostics } = await server.mutate("jobs.check", { ...program, params: setup.params });
  if (diagnostics.length === 0) return;
  const heading = { message: "The server can't build the job:", location: null };
  const advice = "If a package needs its own files or an addon, install it there and name it with --external";
  const hasPackages = program.source.includes('"packages":');
  throw new JobError([heading, ...diagnostics, ...(hasPackages ? [{ message: advice, location: null }] : [])]);
}

async function start(deployment: Deployment, existing: JobSummary | undefined): Promise<void> {
  const { server, name, program, flags } = deployment;
  const live = existing?.lastRun?.endedAt === null ? existing.lastRun : null;
  if (flags.dryRun) return console.log(`${name} would ${live ? "be stopped, and " : ""}start with empty state.`);
  const setup = await withUploads(deployment);
  const job = existing ? await save(deployment, existing) : await server.mutate("jobs.create", { name, ...program });
  if (live) await stopRun(server, live);
  const started = await server.mutate("runs.start", { jobId: job.id, ...setup });
  await report("Deployed", deployment, setup, await server.waitWhile(started, ["starting"]));
}

async function redeploy(deployment: Deployment, job: JobSummary, run: RunDetail): Promise<void> {
  const { server, name, program, flags, files } = deployment;
  const isInForce = Object.entries(deployment.setup.settings).every(
    ([setting, value]) => run.settings[setting as keyof typeof run.settings] === value,
  );
  const isSameSetup =
    isInForce && isDeepStrictEqual({ ...run.setup, settings: {} }, { ...deployment.setup, settings: {} });
  const isUp = run.status === "running" || run.status === "paused";
  if (isUp && run.source === program.source && isSameSetup && files.size === 0)
    return console.log(`${name} is up to date: version ${run.jobVersion} is ${run.status}.`);

  const diff = await server.mutate("runs.review", { id: run.id, source: program.source, setup: deployment.setup });
  console.log(formatStateDiff(diff));
  if (diff.isRefused)
    throw new UsageError("The edited job can't take over the state. Nothing has changed. --fresh starts without it");
  if (diff.dropsData && !flags.dropData) {
    console.error(
      "The edited job would drop data. Nothing has changed. Declare what was renamed, or confirm with --drop-data",
    );
    process.exitCode = EXIT.problems;
    return;
  }
  if (flags.dryRun) return;
  const setup = await withUploads(deployment);
  const { version } = await save(deployment, job);
  const deployed = await server.mutate("runs.redeploy", { id: run.id, version, setup, dropData: flags.dropData });
  await report("Redeployed", deployment, setup, deployed);
}

/** A draft that was edited in the browser is kept as a version. */
function save({ server, program }: Deployment, { id, version }: JobSummary): Promise<{ id: number; version: number }> {
  return server.mutate("jobs.save", { id, version, source: program.source });
}

async function withUploads({ server, setup, files }: Deployment): Promise<RunSetup> {
  const inputs = { ...setup.inputs };
  for (const [name, path] of files) inputs[name] = { kind: "upload", uploadId: (await server.upload(path)).id };
  return { ...setup, inputs };
}

async function report(
  done: string,
  { server, name }: Deployment,
  { inputs }: RunSetup,
  run: RunSummary,
): Promise<void> {
  if (run.failure) throw new Error(`${name} was sent, but its run has failed: ${run.failure.message}`);
  console.log(`${done} ${name}: version ${run.jobVersion} is ${run.status}, as run ${run.number}.`);
  const posted = Object.keys(inputs).filter((each) => inputs[each].kind === "http");
  for (const stream of posted)
    console.log(`POST ${server.root}/jobs/${encodeURIComponent(name)}/streams/${encodeURIComponent(stream)}`);
  if (posted.length === 0) return;
  const tokens = await server.query("tokens.list", { jobId: run.jobId });
  if (!tokens.some(({ scope }) => scope === "ingest"))
    console.log(`Posts need a token. Make one with: millrace token create ${/^[\w.-]+$/.test(name) ? name : "NAME"}`);
}
