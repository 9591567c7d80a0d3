import type { ColumnDescription, JobDescription, ParameterDescription } from "@millrace/shared";
import type { Command } from "commander";
import { assignment, type Assignments } from "./flag-values.ts";

export function registerCheck(program: Command): void {
  program
    .command("check")
    .description("type-check and build a job, and list what it declares")
    .argument("<JOB>", "a .ts or .cql file")
    .option("--set <NAME=VALUE>", "a job parameter; repeatable", assignment)
    .option("--json", "print the description as JSON")
    .action(check);
}

async function check(path: string, flags: { set?: Assignments; json?: boolean }): Promise<void> {
  const { describeFile } = await import("./load-job.ts");
  const description = await describeFile(path, flags.set);
  console.log(flags.json ? JSON.stringify({ version: 1, ...description }, null, 2) : outline(description));
}

function outline({ name, params, streams, tables, outputs }: JobDescription): string {
  const lines = [
    ["job", name],
    ...params.map((param) => ["param", declaration(param)]),
    ...streams.flatMap((stream) => [
      ["stream", `${stream.name} ${list(stream.columns)}${stream.timeColumn ? `, time in ${stream.timeColumn}` : ""}`],
      ...stream.generators.map((generator) => [
        "generator",
        `${stream.name}=${generator.name} ${list(generator.settings)}`,
      ]),
    ]),
    ...tables.map((table) => ["table", `${table.name} ${list(table.key)} → ${list(table.columns)}`]),
    ...outputs.map((output) => [
      "output",
      `${output.name} ${list(output.columns)}${output.isRelation ? ", a relation" : ""}`,
    ]),
  ];
  return lines.map(([kind, text]) => `${kind.padEnd(10)} ${text}`).join("\n");
}

function list(columns: readonly ColumnDescription[]): string {
  return `(${columns.map(declaration).join(", ")})`;
}

function declaration({ name, type, defaultText }: ColumnDescription & Partial<ParameterDescription>): string {
  return `${name}: ${type}${typeof defaultText === "string" ? ` = ${defaultText}` : ""}`;
}
