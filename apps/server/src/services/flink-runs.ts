import { compileJob, JobError, messageOf, type Input } from "@millrace/engine";
import { isSourceSpec } from "@millrace/shared";
import { formatFlinkJob } from "@millrace/shared/flink";
import { mkdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { FlinkExport, FlinkRun, FlinkService, FlinkSetup } from "../api/flink-schemas.ts";
import { runSetupSchema } from "../api/setup-schemas.ts";
import { FlinkCluster } from "../flink/cluster.ts";
import { FlinkPlan } from "../flink/flink-plan.ts";
import { HostedFlinkRun } from "../flink/hosted-flink-run.ts";
import { runFolderIn } from "../flink/shared-folder.ts";
import type { StagingOrder } from "../flink/staging-process.ts";
import { flinkLibraries } from "../flink/submit.ts";
import { topicOf } from "../flink/topics.ts";
import { badRequest, conflict } from "./refusal.ts";
import { resolveSetup } from "./runs/bindings.ts";
import type { Workspace } from "./workspace.ts";

/** Runs of CQL jobs on Flink clusters. They outlast the server, which follows them on when it is back. */
export class FlinkRuns implements FlinkService {
  private readonly live = new Map<number, { hosted: HostedFlinkRun; ended: Promise<void> }>();

  constructor(private readonly workspace: Workspace) {}

  async export(jobId: number, source: string, setup: Partial<FlinkSetup>): Promise<FlinkExport> {
    try {
      const { plan } = await this.prepare(jobId, source, setup.sharedDir ?? "/shared", setup);
      return { sql: formatFlinkJob(plan.translate(null)), refusals: [] };
    } catch (error) {
      return {
        sql: null,
        refusals: error instanceof JobError ? error.diagnostics : [{ message: messageOf(error), location: null }],
      };
    }
  }

  async start(jobId: number, setup: FlinkSetup): Promise<FlinkRun> {
    const { flinkRuns, jobs } = this.workspace;
    const { source } = jobs.get(jobId);
    const reach = async (): Promise<[FlinkCluster, Awaited<ReturnType<FlinkRuns["prepare"]>>, string]> => {
      const cluster = new FlinkCluster(setup.address);
      const prepared = await this.prepare(jobId, source, runFolderIn(setup.sharedDir, cluster), setup);
      return [cluster, prepared, flinkLibraries((await cluster.check(setup.parallelism)).version)];
    };
    const [cluster, { plan, order }, libraries] = await reach().catch((error: unknown) => badRequest(messageOf(error)));
    const number = (flinkRuns.list(jobId).at(0)?.number ?? 0) + 1;
    const unknown = { endedAt: null, staged: null, status: null, url: null, outputRows: null, failure: null };
    const run = flinkRuns.add(
      { jobId, number, startedAt: Date.now(), phase: "staging", setup, ...unknown },
      { source, folder: plan.folder, sql: null },
    );
    const problemsPath = this.fileOf(run.id, "problems");
    mkdirSync(dirname(problemsPath), { recursive: true });
    this.host(run.id, cluster, plan, (hosted) => hosted.start({ ...order, problemsPath }, libraries));
    return run;
  }

  async resumeAll(): Promise<void> {
    for (const run of this.workspace.flinkRuns.list(null).filter(({ endedAt }) => endedAt === null)) {
      const { source, folder } = this.workspace.flinkRuns.definition(run.id);
      try {
        // Following a job takes only its queries and its folder, and its uploads may be gone.
        const { plan } = await this.prepare(run.jobId, source, folder, {});
        this.host(run.id, new FlinkCluster(run.setup.address), plan, (hosted) => hosted.resume(run));
      } catch (error) {
        const failure = `It can't be followed, and may still be running with its files in ${folder}: ${messageOf(error)}`;
        this.workspace.flinkRuns.update(run.id, { phase: "failed", failure, endedAt: Date.now() });
      }
    }
  }

  list(jobId: number): FlinkRun[] {
    return this.workspace.flinkRuns.list(jobId);
  }

  sql(id: number): string | null {
    return this.workspace.flinkRuns.definition(id).sql;
  }

  fileOf(id: number, kind: "output" | "problems"): string {
    return join(this.workspace.dir, "flink-runs", String(this.workspace.flinkRuns.get(id).id), `${kind}.jsonl`);
  }

  cancel(id: number): void {
    const isOver = this.workspace.flinkRuns.get(id).endedAt !== null;
    (isOver ? conflict("This run has ended") : this.live.get(id))?.hosted.cancel();
  }

  async delete(id: number): Promise<void> {
    if (this.workspace.flinkRuns.get(id).endedAt === null) this.cancel(id);
    await this.live.get(id)?.ended;
    await rm(dirname(this.fileOf(id, "output")), { recursive: true, force: true });
    this.workspace.flinkRuns.delete(id);
  }

  async close(): Promise<void> {
    for (const { hosted } of this.live.values()) hosted.letGo();
    await Promise.all([...this.live.values()].map(({ ended }) => ended));
  }

  private host(
    id: number,
    cluster: FlinkCluster,
    plan: FlinkPlan,
    begin: (hosted: HostedFlinkRun) => Promise<void>,
  ): void {
    const hosted = new HostedFlinkRun(id, this.workspace.flinkRuns, cluster, plan, this.fileOf(id, "output"));
    this.live.set(id, { hosted, ended: begin(hosted).finally(() => this.live.delete(id)) });
  }

  private async prepare(
    jobId: number,
    source: string,
    folder: string,
    { inputs = {}, sinks = [], parallelism }: Partial<FlinkSetup>,
  ): Promise<{ plan: FlinkPlan; order: Omit<StagingOrder, "problemsPath"> }> {
    const { name, language } = this.workspace.jobs.get(jobId);
    if (language !== "cql")
      badRequest("Only a CQL job can run on Flink, which has no transactions and runs no TypeScript");
    const resolved = resolveSetup(this.workspace, runSetupSchema.parse({ inputs, sinks }));
    const all = Object.entries(resolved.inputs ?? {});
    const isLive = ([, input]: [string, Input]): boolean => input.kind === "http" || isSourceSpec(input);
    const urlOf = (spec: object): string => ("url" in spec ? String(spec.url) : "");
    const topics = {
      inputs: new Map(
        all.filter(isLive).map(([stream, input]) => [stream, topicOf(urlOf(input), `The input of ${stream}`)]),
      ),
      outputs: new Map(
        resolved.sinks?.map((sink) => [sink.output, topicOf(urlOf(sink), `The sink of ${sink.output}`)]),
      ),
    };
    const staged = all
      .filter((entry) => !isLive(entry))
      .map(([stream, input]): [string, Input] => [
        stream,
        input.kind === "generator" ? { ...input, rate: undefined } : input,
      ]);
    const compiled = await compileJob({ source, fileName: `${name}.cql` });
    const plan = new FlinkPlan(compiled, folder, topics, { parallelism });
    return { plan, order: { compiled, folder, topics, inputs: Object.fromEntries(staged) } };
  }
}
