import { UsageError } from "@millrace/engine";
import { formatFlinkJob } from "@millrace/shared/flink";
import { basename, extname, resolve } from "node:path";
import { EXIT } from "../exit-status.ts";
import { loadJob } from "../load-job.ts";
import { checkFiles } from "../run/check-files.ts";
import type { FlinkFlags } from "./flink-flags.ts";
import { flinkPlanOf, stageInputs } from "./flink-setup.ts";

export async function exportJob(path: string, flags: FlinkFlags): Promise<void> {
  checkFiles(path, flags);
  const folder = resolve(flags.sharedDir ?? `${basename(path, extname(path))}-flink`);
  const plan = flinkPlanOf(await loadJob(path, false), folder, flags);
  const file = [...(flags.input?.keys() ?? [])].find((name) => !plan.readsTopic(name));
  if (file !== undefined && flags.sharedDir === undefined)
    throw new UsageError(`--input ${file} needs --shared-dir, to which the file is written in a form that Flink reads`);
  const staged = flags.sharedDir === undefined ? null : await stageInputs(plan, flags, null);
  process.stdout.write(formatFlinkJob(plan.translate(staged?.lastTs ?? null)));
  if (staged && staged.totals.rejected + staged.totals.late > 0) process.exitCode = EXIT.problems;
}
