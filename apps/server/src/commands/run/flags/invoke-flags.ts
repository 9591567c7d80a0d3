import { REORDER_QUEUES, SCHEMES } from "@millrace/shared/schemes";
import { InvalidArgumentError, Option, type Command } from "commander";
import { wholeNumber } from "../../flag-values.ts";

/** Stands in for --database, which others on the machine can read in the list of processes. */
export const DATABASE_VARIABLE = "MILLRACE_DATABASE";

export interface InvokeFlags {
  database?: string;
  roundTrip?: number;
  roundTripJitter?: number;
  connections?: number;
  callTimeout?: string;
}

/** The engine checks the URL: a refusal here would print it, password and all. */
export function addInvokeFlags(command: Command): Command {
  const database = new Option("--database <URL>", "postgres://… or sqlite:FILE (default: a temporary SQLite database)");
  const scheme = new Option("--scheme <NAME>", "how calls are made; atsi gives up their order (default: adaptive)");
  const queue = new Option("--reorder-queue <NAME>", "where results wait for earlier ones (default: ring)");
  return command
    .optionsGroup("Invoke:")
    .addOption(database.env(DATABASE_VARIABLE))
    .option("--round-trip <MS>", "a simulated round trip to SQLite", milliseconds)
    .option("--round-trip-jitter <MS>", "adds up to this much to each, at random", milliseconds)
    .option("--connections <N>", "connections to PostgreSQL (default: 8)", wholeNumber(1))
    .addOption(scheme.choices(SCHEMES))
    .addOption(queue.choices(REORDER_QUEUES))
    .option("--max-in-flight <N>", "calls of one operator at once (default: 256)", wholeNumber(1))
    .option("--max-queued <N>", "events behind an unanswered call (default: 10000)", wholeNumber(1))
    .option("--call-timeout <DURATION>", "for each attempt of a call (default: 10s)")
    .option("--retries <N>", "further attempts after an error that may pass (default: 8)", wholeNumber(0));
}

function milliseconds(text: string): number {
  const amount = /^(\d+(?:\.\d+)?) *(?:ms)?$/.exec(text.trim())?.[1];
  if (amount === undefined) throw new InvalidArgumentError("It must be a number of milliseconds, such as 5.");
  return Number(amount);
}
