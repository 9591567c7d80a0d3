import type { Command } from "commander";
import { existsSync } from "node:fs";
import { EXIT } from "./exit-status.ts";
import { assignment, type Assignments } from "./flag-values.ts";

interface DiffFlags {
  dataDir: string;
  set?: Assignments;
  check: boolean;
  json?: boolean;
}

export function registerDiff(program: Command): void {
  program
    .command("diff")
    .description("show what running an edited job would do to the state in a data directory")
    .argument("<JOB>", "a .ts or .cql file")
    .requiredOption("--data-dir <DIR>", "it isn't changed, and its job may be running")
    .option("--set <NAME=VALUE>", "a job parameter; repeatable", assignment)
    .option("--no-check", "skip the type check")
    .option("--json", "print the changes as JSON")
    .action(diff);
}

async function diff(path: string, { dataDir, set, check, json }: DiffFlags): Promise<void> {
  const [{ diffState, UsageError }, { formatStateDiff }, { loadJob }] = await Promise.all([
    import("@millrace/engine"),
    import("@millrace/shared"),
    import("./load-job.ts"),
  ]);
  if (!existsSync(dataDir)) throw new UsageError(`There is no data directory ${dataDir}`);
  delete process.env.MILLRACE_TOKEN;
  const changes = await diffState(dataDir, await loadJob(path, check), Object.fromEntries(set ?? []));
  console.log(json ? JSON.stringify({ version: 1, ...changes }, null, 2) : formatStateDiff(changes));
  process.exitCode = changes.isRefused ? EXIT.wrongCall : changes.dropsData ? EXIT.problems : EXIT.ok;
}
