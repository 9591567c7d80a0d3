import type { Command } from "commander";
import { addInstanceFlags, checkInstanceFlags, type InstanceFlags } from "./instance/flags.ts";

export function registerInstance(program: Command): void {
  const command = program
    .command("instance")
    .description("run a share of a partitioned job, beside other instances, until it is stopped")
    .argument("<JOB>", "a .ts file that declares partitions");
  addInstanceFlags(command).action(async (path: string, flags: InstanceFlags) => {
    checkInstanceFlags(command);
    const { runInstance } = await import("./instance/run-instance.ts");
    await runInstance(path, flags);
  });
}
