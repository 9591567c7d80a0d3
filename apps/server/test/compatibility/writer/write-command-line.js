import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { IN_LOG, IN_SNAPSHOT, linesOf, RUN_COMMAND } from "../story.js";
import { SHOP } from "./jobs.js";
import { launch, until } from "./processes.js";

/** Leaves in `folder` what `millrace run` does when it is stopped, backed up, started again and killed. */
export async function writeCommandLine(folder) {
  mkdirSync(folder);
  writeFileSync(join(folder, "job.ts"), SHOP);
  const sink = join(folder, "results.jsonl");
  async function runOn(orders) {
    const command = launch(RUN_COMMAND, folder);
    command.child.stdin.write(linesOf(orders));
    await until(() => existsSync(sink) && readFileSync(sink, "utf8").includes(orders.at(-1).id));
    return command;
  }

  const first = await runOn(IN_SNAPSHOT);
  first.child.kill("SIGTERM");
  await first.ended;
  if ((await launch(["backup", "state", "backup"], folder).ended) !== 0) throw new Error("The backup has failed");
  const second = await runOn(IN_LOG);
  // In a copy the sink's file is another destination, which gets every row after the position that was stored.
  await setTimeout(2000);
  await second.crash();
}
