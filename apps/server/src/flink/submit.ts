import { UsageError } from "@millrace/engine";
import type { FlinkJob } from "@millrace/shared/flink";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { FLINK_SUBMITTER } from "../locations.ts";
import { causeOf } from "../system-error.ts";
import type { FlinkCluster } from "./cluster.ts";

/** The planner runs once, so it is better off without the optimizing compiler. */
const JAVA_FLAGS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xss8m", "-Dlog4j2.level=OFF"];
const NEEDS_JAVA = "Running on Flink needs the java of JDK 17 on the PATH";

/** The folder of Flink's jars. Throws unless FLINK_HOME has this version, such as `2.1`. */
export function flinkLibraries(version: string): string {
  const folder = join(process.env.FLINK_HOME ?? "", "lib");
  const release = version.split(".").slice(0, 2).join(".");
  const jars = process.env.FLINK_HOME && existsSync(folder) ? readdirSync(folder) : [];
  if (jars.some((name) => name.startsWith(`flink-dist-${release}.`))) return folder;
  throw new UsageError(`Set FLINK_HOME to a folder whose lib/ holds the jars of Flink ${release}. See docs/flink.md`);
}

/** Plans the job with Flink's own planner, submits it and gives its id. */
export async function submit(job: FlinkJob, cluster: FlinkCluster, libraries: string): Promise<string> {
  const { definitions, inserts } = job;
  const target = { "execution.target": "remote", "rest.address": cluster.host, "rest.port": String(cluster.port) };
  // The planner's own default is the number of this machine's cores.
  const settings = { "parallelism.default": String(await cluster.defaultParallelism()), ...job.settings, ...target };
  const stdout = await runSubmitter(libraries, { settings, definitions, inserts });
  const answer = JSON.parse(stdout.trim().split("\n").at(-1) ?? "") as { jobId: string } | { error: string };
  if ("error" in answer) throw new Error(`Flink didn't take the job: ${answer.error}`);
  return answer.jobId;
}

async function runSubmitter(libraries: string, order: object): Promise<string> {
  // Detached, since a Ctrl-C that reached it too could leave a job on the cluster whose id nobody knows.
  const options = { detached: true, windowsHide: true };
  const java = spawn("java", [...JAVA_FLAGS, "-cp", join(libraries, "*"), FLINK_SUBMITTER], options);
  java.stdin.on("error", () => {}).end(JSON.stringify(order));
  const [stdout, stderr] = await Promise.all([text(java.stdout), text(java.stderr), once(java, "close")]).catch(
    (error: unknown) => {
      throw new UsageError(`${NEEDS_JAVA}: ${causeOf(error)}`);
    },
  );
  if (java.signalCode !== null) throw new Error(`Flink's planner was ended by ${java.signalCode}`);
  if (java.exitCode !== 0) throw new UsageError(`${NEEDS_JAVA}. It said: ${stderr.slice(0, 500).trim()}`);
  return stdout;
}
