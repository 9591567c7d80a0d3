import { JobError, UsageError, type CompiledJob } from "@millrace/engine";
import {
  compileScript,
  messageWithSuggestion,
  positionOf,
  type CqlDiagnostic,
  type Script,
} from "@millrace/shared/cql";
import { translateToFlink, type FlinkJob, type FlinkPlace } from "@millrace/shared/flink";
import { basename, extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Topics } from "./topics.ts";

export interface FlinkSettings {
  readonly parallelism?: number;
  readonly checkpointEveryMs?: number;
}

const CHECKPOINT_EVERY_MS = 10_000;
/** With checkpoints, Flink would otherwise restart a job for ever that fails on the same record each time. */
const MAX_RESTARTS_IN_A_ROW = 10;

/** A `.cql` job, and where its files lie in a folder that the cluster sees under the same path. */
export class FlinkPlan {
  readonly text: string;
  readonly script: Script;
  private readonly file: string;

  /** Throws a JobError with each query that Flink can't compute. */
  constructor(
    { code, scriptFile }: CompiledJob,
    readonly folder: string,
    private readonly topics: Topics = { inputs: new Map(), outputs: new Map() },
    private readonly settings: FlinkSettings = {},
  ) {
    if (scriptFile === undefined)
      throw new UsageError("Only a .cql job can run on Flink, which has no transactions and runs no TypeScript");
    [this.text, this.file, this.script] = [code, scriptFile, compileScript(code)];
    this.refuse(this.script.errors);
    if (this.script.queries.length === 0) throw new UsageError("The job has no query");
    refuseUnknown(topics.inputs, this.script.sources, "stream");
    refuseUnknown(topics.outputs, this.script.queries, "output");
    this.translate(null);
  }

  /** `lastTs` is where the files end, if that is known. */
  translate(lastTs: number | null): FlinkJob {
    const { parallelism, checkpointEveryMs = CHECKPOINT_EVERY_MS } = this.settings;
    const inFiles = (path: string): FlinkPlace => ({ kind: "files", url: flinkUrlOf(path) });
    const job = translateToFlink(this.script, {
      jobName: basename(this.file, extname(this.file)),
      sourceOf: ({ name }) => find(this.topics.inputs, name) ?? inFiles(this.inputPath(name)),
      sinkOf: ({ name }) => find(this.topics.outputs, name) ?? inFiles(this.outputPath(name)),
      lastTs: this.topics.inputs.size > 0 ? null : lastTs,
      settings: {
        ...(parallelism !== undefined && { "parallelism.default": String(parallelism) }),
        "execution.checkpointing.interval": `${checkpointEveryMs} ms`,
        "execution.checkpointing.dir": flinkUrlOf(join(this.folder, "checkpoints")),
        "restart-strategy.type": "exponential-delay",
        "restart-strategy.exponential-delay.attempts-before-reset-backoff": String(MAX_RESTARTS_IN_A_ROW),
      },
    });
    this.refuse(job.refusals);
    return job;
  }

  readsTopic(source: string): boolean {
    return find(this.topics.inputs, source) !== undefined;
  }

  inputPath(source: string): string {
    return join(this.folder, "input", `${fileNameOf(source, this.script.sources)}.csv`);
  }

  /** A folder, in which each of Flink's tasks writes files of its own. */
  outputPath(query: string): string {
    return join(this.folder, "output", fileNameOf(query, this.script.queries));
  }

  private refuse(diagnostics: readonly CqlDiagnostic[]): void {
    if (diagnostics.length === 0) return;
    throw new JobError(
      diagnostics.map((diagnostic) => ({
        message: messageWithSuggestion(diagnostic),
        location: { file: this.file, ...positionOf(this.text, diagnostic.at.from) },
      })),
    );
  }
}

/** Flink takes the rest of a URL for a plain path, and doesn't decode it. */
function flinkUrlOf(path: string): string {
  return decodeURIComponent(pathToFileURL(path).href);
}

/** A name may be any text, and Flink skips files that begin with `_`. */
function fileNameOf(name: string, all: readonly { name: string }[]): string {
  return /^[a-z]\w{0,99}$/i.test(name) ? name : String(all.findIndex((each) => each.name === name) + 1);
}

function find(places: Topics["inputs"], name: string): FlinkPlace | undefined {
  return [...places].find(([given]) => given.toLowerCase() === name.toLowerCase())?.[1];
}

function refuseUnknown(places: Topics["inputs"], known: readonly { name: string }[], what: string): void {
  const unknown = [...places.keys()].find(
    (given) => !known.some(({ name }) => name.toLowerCase() === given.toLowerCase()),
  );
  if (unknown !== undefined) throw new UsageError(`The job has no ${what} "${unknown}"`);
}
