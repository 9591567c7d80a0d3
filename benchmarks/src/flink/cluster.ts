import { flinkLibraries as librariesOf } from "millrace/bench";
import { spawn, type ChildProcessByStdio } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { fileURLToPath } from "node:url";

const SOURCES = fileURLToPath(new URL("../../flink/", import.meta.url));
/** The collector with the highest throughput, and a heap in which it seldom has to work. */
const JAVA_FLAGS = ["-XX:+UseParallelGC", "-Xms4g", "-Xmx4g", "-Dlog4j2.level=OFF"];

/** Throws if FLINK_HOME doesn't lead to Flink 2.1. */
export function flinkLibraries(): string {
  return librariesOf("2.1");
}

/** One JVM with a Flink cluster in it, which stays warm from job to job. */
export class Cluster {
  private readonly java: ChildProcessByStdio<Writable, Readable, null>;
  private readonly replies: AsyncIterator<string>;
  private readonly closed: Promise<unknown>;

  constructor(scratchFolder: string) {
    const flags = [...JAVA_FLAGS, `-Djava.io.tmpdir=${scratchFolder}`, "-cp", join(flinkLibraries(), "*")];
    this.java = spawn("java", [...flags, join(SOURCES, "QueryTimer.java")], { stdio: ["pipe", "pipe", "inherit"] });
    this.replies = createInterface(this.java.stdout)[Symbol.asyncIterator]();
    // A failure shows as a missing reply.
    this.closed = once(this.java, "close").catch(() => {});
    this.java.stdin.on("error", () => {});
  }

  timeMs(query: string, folder: string, parallelism: number): Promise<number> {
    return this.ask("time", query, folder, parallelism);
  }

  rows(query: string, folder: string, parallelism: number): Promise<unknown[][]> {
    return this.ask("rows", query, folder, parallelism);
  }

  async close(): Promise<void> {
    this.java.stdin.end();
    await this.closed;
  }

  private async ask<Reply>(wants: string, query: string, folder: string, parallelism: number): Promise<Reply> {
    const parts = ["tables", query].map((name) => readFileSync(join(SOURCES, `${name}.sql`), "utf8"));
    const script = parts.join("\n").replaceAll("${folder}", () => folder.replaceAll("'", "''"));
    this.java.stdin.write(`${JSON.stringify({ script, parallelism, wants })}\n`);
    const { done, value } = await this.replies.next();
    if (done) throw new Error(`Flink ended without an answer to ${query}. It needs the java of JDK 17 on the PATH.`);
    return JSON.parse(value) as Reply;
  }
}
