import type { Command } from "commander";
import { randomBytes } from "node:crypto";
import { sizeInBytes, wholeNumber } from "./flag-values.ts";

const DEFAULT_PORT = 4747;
const DEFAULT_MAX_UPLOAD_BYTES = 10 * 2 ** 30;

interface ServeFlags {
  port?: number;
  host: string;
  dataDir: string;
  maxUpload?: number;
}

export function registerServe(program: Command): void {
  program
    .command("serve")
    .description("start the web interface and its API")
    .option("--port <N>", `0 picks a free port (default: ${DEFAULT_PORT}, if it is free)`, wholeNumber(0, 65_535))
    .option("--host <H>", "the address to listen on", "127.0.0.1")
    .option("--data-dir <DIR>", "where jobs, runs and uploads are kept", ".millrace")
    .option("--max-upload <SIZE>", "the largest file that can be uploaded (default: 10GiB)", sizeInBytes)
    .addHelpText("after", "\nThe token is random unless MILLRACE_TOKEN sets it.")
    .action(serve);
}

async function serve({ port, host, dataDir, maxUpload }: ServeFlags, command: Command): Promise<void> {
  // To Node, an empty host means every address.
  if (host === "") command.error("error: --host must not be empty");
  const token = process.env.MILLRACE_TOKEN || randomBytes(24).toString("base64url");
  delete process.env.MILLRACE_TOKEN;

  const { startServer } = await import("../server.ts");
  const ports = port === undefined ? [DEFAULT_PORT, 0] : [port];
  const server = await startServer({
    host,
    ports,
    dataDir,
    token,
    maxUploadBytes: maxUpload ?? DEFAULT_MAX_UPLOAD_BYTES,
  });

  const signals = ["SIGINT", "SIGTERM"] as const;
  const close = (): void => {
    // A second signal ends the process at once.
    for (const signal of signals) process.off(signal, close);
    void server.close().then(() => process.exit());
  };
  for (const signal of signals) process.on(signal, close);
  process.stdout.write(`Millrace is running at ${server.url}\n`);
}
