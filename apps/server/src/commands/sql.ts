import { Option, type Command } from "commander";
import { sizeInBytes, wholeNumber } from "./flag-values.ts";
import type { SqlFlags } from "./sql/run-sql.ts";

export function registerSql(program: Command): void {
  program
    .command("sql")
    .description("query tables, queries' relations and archives with SQL")
    .argument("[QUERY]", "one SELECT; - is standard input; without one, lists what can be queried")
    .option("--data-dir <DIR>", "as given to run --data-dir; read as of its last snapshot")
    .option("--archive <[NAME=]FOLDER>", "repeatable; its name defaults to the folder's", (text, all?: string[]) => [
      ...(all ?? []),
      text,
    ])
    .addOption(
      new Option("--server <URL>", "ask a running server (env: MILLRACE_SERVER)").conflicts(["dataDir", "archive"]),
    )
    .option("--job <NAME>", "with --server: the job whose tables and relations to read")
    .option("--run <N>", "with --job (default: its latest run)", wholeNumber(1))
    .addOption(
      new Option("--output-format <NAME>", "how to print rows").choices(["table", "jsonl", "csv"]).default("table"),
    )
    .option("--time-limit <DURATION>", "(default: 30s)")
    .option("--max-memory <SIZE>", "(default: 1GiB)", sizeInBytes)
    .option("--max-rows <N>", "(default: 10000 for a table, else 1000000)", wholeNumber(1, 1_000_000))
    .addHelpText("after", "\nA server's token is taken from its URL, or from MILLRACE_TOKEN.")
    .action(async (query: string | undefined, flags: SqlFlags) => {
      const { runSql } = await import("./sql/run-sql.ts");
      // As a value of the option, the variable would conflict with these two.
      const isLocal = flags.dataDir !== undefined || flags.archive !== undefined;
      await runSql(query, isLocal ? flags : { server: process.env.MILLRACE_SERVER, ...flags });
    });
}
