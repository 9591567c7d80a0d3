import { millisecondsOption } from "@millrace/shared/url-options";
import { InvalidArgumentError, Option, type Command } from "commander";
import { DEFAULT_PORT, DEFAULT_SETTINGS, LOG_LEVELS, sizeText, type LogLevel } from "../../server-settings.ts";
import { sizeInBytes, wholeNumber } from "../flag-values.ts";

const MAX_SHUTDOWN_MS = 24 * 3_600_000;

export interface ServeFlags {
  port?: number;
  host: string;
  publicUrl?: URL;
  tokenFile?: string;
  metricsTokenFile?: string;
  logLevel: LogLevel;
  shutdownTimeout: number;
  maxCrashes: number;
  dataDir: string;
  maxDisk: number;
  maxUpload: number;
  maxOutput: number;
  keepRuns: number;
}

export function addServeFlags(command: Command): Command {
  const usual = DEFAULT_SETTINGS;
  const size = (flags: string, meaning: string, sizeBytes: number): Option =>
    setting(flags, meaning, sizeInBytes).default(sizeBytes, sizeText(sizeBytes));
  const groups = {
    "Access:": [
      setting("--port <N>", `0 picks a free port; without it, ${DEFAULT_PORT} if that is free`, wholeNumber(0, 65_535)),
      setting("--host <H>", "the address to listen on", notEmpty).default(usual.host),
      setting("--public-url <URL>", "where a reverse proxy offers the server, with its path", publicUrl),
      setting("--token-file <FILE>", "holds the token, which is then not printed", notEmpty),
      setting("--metrics-token-file <FILE>", "holds a token that opens only /metrics", notEmpty),
    ],
    "Running:": [
      setting("--log-level <LEVEL>", "the least that is logged").choices(LOG_LEVELS).default(usual.logLevel),
      setting("--shutdown-timeout <DURATION>", "how long a shutdown may take", shutdownTimeout).default(
        usual.shutdownTimeoutMs,
        `${usual.shutdownTimeoutMs / 1000}s`,
      ),
      setting("--max-crashes <N>", "a run fails at so many crashes in a row", wholeNumber(1)).default(usual.maxCrashes),
    ],
    "Disk:": [
      setting("--data-dir <DIR>", "where jobs, runs and uploads are kept", notEmpty).default(usual.dataDir),
      size("--max-disk <SIZE>", "the size at which the data directory takes nothing new", usual.maxDiskBytes),
      size("--max-upload <SIZE>", "the largest file that can be uploaded", usual.maxUploadBytes),
      size("--max-output <SIZE>", "how much of each run's output is stored for download", usual.maxOutputBytes),
      setting("--keep-runs <N>", "how many ended runs of each job are kept", wholeNumber(1)).default(usual.keepRuns),
    ],
  };
  for (const [heading, options] of Object.entries(groups))
    for (const option of options) command.addOption(option.helpGroup(heading));
  return command;
}

/** A flag with a variable of the same name: `--data-dir` has MILLRACE_DATA_DIR. */
function setting(flags: string, meaning: string, parse?: (text: string) => unknown): Option {
  const option = new Option(flags, meaning);
  const variable = `MILLRACE_${option.name().toUpperCase().replaceAll("-", "_")}`;
  // A template of a service's settings leaves empty what it doesn't set.
  if (process.env[variable] === "") delete process.env[variable];
  return (parse ? option.argParser(parse) : option).env(variable);
}

/** To Node, an empty host means every address, and an empty path the current folder. */
function notEmpty(text: string): string {
  if (text === "") throw new InvalidArgumentError("It must not be empty.");
  return text;
}

function shutdownTimeout(text: string): number {
  try {
    const limitMs = millisecondsOption(text, "It");
    if (limitMs > 0 && limitMs <= MAX_SHUTDOWN_MS) return limitMs;
  } catch {
    // The message below fits this case too.
  }
  throw new InvalidArgumentError("It must be a duration from 1ms to 24h, such as 10s or 5m.");
}

function publicUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !/^https?:$/.test(url.protocol)) throw new InvalidArgumentError("It must be a whole http or https URL.");
  if (url.username || url.password || url.search || url.hash)
    throw new InvalidArgumentError("It must have no login, query or fragment.");
  // The path goes into the page and the cookie as it is.
  if (!/^(\/[\w.~-]+)*\/?$/.test(url.pathname))
    throw new InvalidArgumentError("The parts of its path may have only ASCII letters, digits and - _ . ~");
  return new URL(url.pathname.replace(/\/?$/, "/"), url.origin);
}
