import type { JobDescription } from "@millrace/shared";
import type { Command } from "commander";
import { assignment, type Assignments } from "./flag-values.ts";

export function registerExplain(program: Command): void {
  program
    .command("explain")
    .description("print a job's plan, and warn of queries that scan or whose state grows without bound")
    .argument("<JOB>", "a .ts or .cql file")
    .option("--set <NAME=VALUE>", "a job parameter; repeatable", assignment)
    .action(explain);
}

async function explain(path: string, flags: { set?: Assignments }): Promise<void> {
  const { formatDiagnostic } = await import("@millrace/engine");
  const { describeFile } = await import("./load-job.ts");
  const description = await describeFile(path, flags.set);
  const warnings = description.warnings.map(({ message, location }) =>
    formatDiagnostic({ message: `warning: ${message}`, location }),
  );
  const parts = [path.endsWith(".cql") ? "" : flowOf(description), description.explanation ?? "", warnings.join("\n")];
  console.log(
    parts
      .map((part) => part.trimEnd())
      .filter(Boolean)
      .join("\n\n"),
  );
}

/** A line for each operator that the job's code declares, with the numbers of those that it reads. */
function flowOf({ topology: { nodes, edges } }: JobDescription): string {
  const declared = nodes.filter(({ id }) => !id.startsWith("query-"));
  const numberOf = (id: string): number => declared.findIndex((node) => node.id === id) + 1;
  const sourcesOf = (id: string): string[] =>
    edges
      .filter(({ to, kind }) => to === id && kind === "stream")
      .flatMap(({ from }) => (numberOf(from) > 0 ? [from] : [...new Set(sourcesOf(from))]));
  return declared
    .map(({ id, kind, label }, at) => {
      const sources = [...new Set(sourcesOf(id))].map((source) => `#${numberOf(source)}`);
      const accesses = edges
        .filter((edge) => edge.from === id && edge.kind !== "stream")
        .map((edge) => `, ${edge.kind} #${numberOf(edge.to)}`);
      const name = label === kind ? kind : `${kind} ${label}`;
      return `#${at + 1} ${name}${sources.length > 0 ? ` from ${sources.join(" ")}` : ""}${accesses.join("")}`;
    })
    .join("\n");
}
