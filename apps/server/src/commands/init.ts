import type { Command } from "commander";

export function registerInit(program: Command): void {
  program
    .command("init")
    .description("start a project with a job and its test; it overwrites nothing")
    .argument("[DIR]", "the project's folder", ".")
    .action(async (dir: string) => (await import("./init/init-project.ts")).initProject(dir));
}
