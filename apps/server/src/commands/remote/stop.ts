import type { RunSummary } from "../../api/run-types.ts";
import type { ServerFlags } from "../remote.ts";
import { ServerClient } from "./server-client.ts";

export async function stop(name: string, flags: ServerFlags): Promise<void> {
  const server = new ServerClient(flags.server);
  const { lastRun } = await server.job(name);
  if (lastRun?.endedAt !== null) return console.log(`${name} isn't running.`);
  const { status, failure, isDurable } = await stopRun(server, lastRun);
  if (status === "failed") throw new Error(`${name} has failed: ${failure?.message}`);
  console.log(`Stopped ${name}.${isDurable && status === "stopped" ? " The next deploy goes on with its state." : ""}`);
}

/** Resolves once the run has ended. */
export async function stopRun(server: ServerClient, run: RunSummary): Promise<RunSummary> {
  // A second stop would kill it.
  const stopping = run.status === "stopping" ? run : await server.mutate("runs.stop", { id: run.id });
  return server.waitWhile(stopping, ["stopping"]);
}
