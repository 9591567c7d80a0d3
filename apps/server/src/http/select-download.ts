import type { RejectedRecord } from "@millrace/shared";
import { existsSync } from "node:fs";
import { notFound } from "../catalog/not-found.ts";
import { linesOf, only } from "../downloads/lines.ts";
import { outputSheet, PROBLEM_KINDS, problemSheet, tableSheet, type Sheet } from "../downloads/sheets.ts";
import { badRequest } from "../services/refusal.ts";
import type { Workspace } from "../services/workspace.ts";

export type RecordKind = "output" | "state" | "problems" | "dead-letters";

/** Some of a run's JSON Lines. */
export interface Selection {
  lines: AsyncIterable<string[]>;
  /** Throws if the lines have no one set of columns. */
  sheet(): Sheet;
}

/** `name` is an output, a table, a kind of problem or a sink. */
export function select(workspace: Workspace, runId: number, kind: RecordKind, name?: string): Selection {
  const { outputs = [], tables = [] } = workspace.runs.definition(runId).description ?? {};
  const folder = workspace.runFolder(runId);
  const versionsOf = (output: string): typeof outputs => outputs.filter((each) => each.name === output);
  if (kind === "dead-letters") {
    const sinks = workspace.runs.get(runId).health?.sinks ?? [];
    const sink = named("sink", sinks, name);
    return {
      lines: linesOf(folder.deadLettersPath(sink.name)),
      sheet: () => outputSheet(versionsOf(sink.output), ["id", "reason"]),
    };
  }

  const path = folder.pathOf(kind);
  if (!existsSync(path)) notFound("such download");
  const linesBy = (member: string): Selection["lines"] =>
    name === undefined ? linesOf(path) : only(member, name, linesOf(path));
  switch (kind) {
    case "output":
      if (name !== undefined) named("output", outputs, name);
      return { lines: linesBy("stream"), sheet: () => outputSheet(versionsOf(named("output", outputs, name).name)) };
    case "state":
      if (name !== undefined) named("table", tables, name);
      return { lines: linesBy("table"), sheet: () => tableSheet(named("table", tables, name)) };
    case "problems":
      if (name !== undefined && !PROBLEM_KINDS.includes(name))
        notFound(`such kind of problem. Give one of ${PROBLEM_KINDS.join(", ")}`);
      return {
        lines: name === "far-future" ? farFuture(linesOf(path)) : linesBy("kind"),
        sheet: () => problemSheet(name),
      };
  }
}

/** The name may be left out if there is only one. */
function named<Item extends { name: string }>(what: string, items: Item[], name?: string): Item {
  const names = [...new Set(items.map((item) => item.name))];
  if (name === undefined && names.length > 1) badRequest(`Say which ${what} with name=, one of: ${names.join(", ")}`);
  return items.find((item) => item.name === (name ?? names[0])) ?? notFound(`such ${what} in this run`);
}

/** They are rejected records with a mark. */
async function* farFuture(source: AsyncIterable<string[]>): AsyncIterable<string[]> {
  const isMeant = (line: string): boolean =>
    line.startsWith('{"kind":"rejected","leftOut"') || (JSON.parse(line) as RejectedRecord).isFarFuture === true;
  for await (const lines of source) yield lines.filter(isMeant);
}
