import type { Command } from "commander";
import { randomBytes } from "node:crypto";
import { DEFAULT_SETTINGS } from "../server-settings.ts";
import { EXIT } from "./exit-status.ts";
import { addServeFlags, type ServeFlags } from "./serve/flags.ts";
import { takeToken } from "./serve/secrets.ts";

export function registerServe(program: Command): void {
  addServeFlags(program.command("serve").description("start the web interface and its API"))
    .addHelpText(
      "after",
      "\nA flag wins over its variable. Without their files, the tokens are MILLRACE_TOKEN (default: random)" +
        "\nand MILLRACE_METRICS_TOKEN (default: none).",
    )
    .action(serve);
}

async function serve(flags: ServeFlags, command: Command): Promise<void> {
  const { port, tokenFile, metricsTokenFile, shutdownTimeout, maxDisk, maxUpload, maxOutput, ...others } = flags;
  const token = takeToken(command, "MILLRACE_TOKEN", tokenFile) ?? randomBytes(24).toString("base64url");
  const metricsToken = takeToken(command, "MILLRACE_METRICS_TOKEN", metricsTokenFile);
  if (metricsToken === token) command.error("error: The metrics token must differ from the token, which can run code");

  const { startServer } = await import("../server.ts");
  const server = await startServer({
    ...others,
    ports: port === undefined ? DEFAULT_SETTINGS.ports : [port],
    token,
    metricsToken,
    shutdownTimeoutMs: shutdownTimeout,
    maxDiskBytes: maxDisk,
    maxUploadBytes: maxUpload,
    maxOutputBytes: maxOutput,
  });

  const signals = ["SIGINT", "SIGTERM"] as const;
  const close = (): void => {
    // A second signal ends the process at once.
    for (const signal of signals) process.off(signal, close);
    void server.close().then(({ isInTime }) => process.exit(isInTime ? EXIT.ok : EXIT.failed));
  };
  for (const signal of signals) process.on(signal, close);
  // What a service prints ends up in a log.
  const url = tokenFile === undefined ? server.url : server.url.split("?")[0];
  process.stdout.write(`Millrace is running at ${url}\n`);
}
