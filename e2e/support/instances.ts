import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import { findProgram } from "../../scripts/brokers.js";
import { MILLRACE, ROOT } from "./processes.js";

export interface Cluster {
  /** The instances' `--data-dir`. */
  folder: string;
  /** Starts an instance of the example `branches`. */
  start(name: string): ChildProcess;
  publish(partition: number, event: object): Promise<unknown>;
  /** What the instances have printed. */
  log(): string;
  remove(): Promise<void>;
}

/** A nats-server on a free port, with a stream for the transfers. */
export async function startCluster(): Promise<Cluster> {
  const dir = mkdtempSync(join(tmpdir(), "millrace-e2e-"));
  const folder = join(dir, "shared");
  const flags = ["--addr", "127.0.0.1", "--port", "-1", "--jetstream", "--store_dir", dir];
  const broker = spawn(findProgram("nats-server") ?? "nats-server", flags);
  const children = [broker as ChildProcess];
  const address = await new Promise<string>((resolve, reject) => {
    let printed = "";
    broker.stderr.on("data", (chunk) => {
      const match = /client connections on (\S+)[^]*Server is ready/.exec((printed += chunk));
      if (match) resolve(match[1]);
    });
    broker.on("error", reject).on("exit", () => reject(new Error(`nats-server ended: ${printed}`)));
  });
  const connection = await connect({ servers: address });
  const manager = await jetstreamManager(connection);
  await manager.streams.add({ name: "transfers", subjects: ["transfers.*"] });
  let log = "";

  return {
    folder,
    start(name) {
      const job = [join(ROOT, "examples/branches/job.ts"), "--no-check", "--data-dir", folder];
      const own = ["--name", name, "--lease", "5s", "--input", `transfers=nats://${address}/transfers.{partition}`];
      const child = spawn(process.execPath, [MILLRACE, "instance", ...job, ...own], {
        stdio: ["ignore", "ignore", "pipe"],
      });
      child.stderr.on("data", (chunk) => (log += chunk));
      children.push(child);
      return child;
    },
    publish: (partition, event) => manager.jetstream().publish(`transfers.${partition}`, JSON.stringify(event)),
    log: () => log,
    async remove() {
      await connection.close();
      await Promise.all(children.filter((child) => child.kill("SIGKILL")).map((child) => once(child, "exit")));
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
