import type { StateChange, StateEffect } from "@millrace/shared";
import { countOf } from "@millrace/shared/counts";
import { noRows } from "../../../columns/batch.ts";
import type { Saved } from "../../../storage/saved.ts";
import { saveRows } from "../../durability/saved-rows.ts";
import type { LoadedJob } from "../../load-job.ts";
import type { BoundQuery } from "../planning/catalog.ts";
import { fingerprintOf, SAME_NAMES, type FormerNames } from "./fingerprint.ts";
import { migrateHistory } from "./migrate-history.ts";
import { followEdit, keepOperators, newlyWrittenTables, obstacleOf, rowsHeld } from "./migrate-operators.ts";
import { mapSpans, type Place } from "./saved-plan.ts";
import { checkVersion, NO_QUERIES, QUERIES_PART } from "./saved-queries.ts";
import type { SavedOutput, SavedQueries, SavedQuery } from "./saved-queries.ts";

/** Rewrites a snapshot's queries for edited code, and says which keep their state, lose it, or start afresh. */
export function migrateQueries(
  parts: Map<string, Saved>,
  oldJob: LoadedJob,
  newJob: LoadedJob,
  names: FormerNames,
): StateChange[] {
  const saved = checkVersion((parts.get(QUERIES_PART) as SavedQueries | undefined) ?? NO_QUERIES);
  if (!oldJob.queries && !newJob.queries && saved.history.length + saved.queries.length === 0) return [];
  const succession = migrateHistory(saved.history, oldJob, newJob, names);
  const { before, after } = succession;
  const operators = saved.operators.map((operator) => {
    const { node } = operator;
    return node.kind === "scan"
      ? { ...operator, node: followEdit(node, before.catalog, after.catalog, names) }
      : operator;
  });

  const changes: StateChange[] = [];
  const note = (name: string, effect: StateEffect, detail = ""): void =>
    void changes.push({ subject: "query", name, effect, detail });
  const runningOf = (was: BoundQuery): SavedQuery["running"] =>
    saved.queries.find(({ name, running }) => name === was.name && (running?.endsAfter ?? null) === null)?.running ??
    null;
  const noteLoss = (name: string, was: BoundQuery, otherwise: StateEffect, cause: string): void => {
    const running = runningOf(was);
    const rows = running ? rowsHeld(operators, running.root) : 0;
    if (rows === 0) note(name, otherwise, cause);
    else note(name, "dropped", `${cause}, and loses ${countOf(rows, "row")}`);
  };

  const newlyWritten = newlyWrittenTables(oldJob.plan, newJob.plan, names);
  const moves = new Map<string, Place>();
  const heirs = new Map<string, BoundQuery>();
  const queries = after.queries.map((query): SavedQuery => {
    const { name } = query;
    const was = succession.formerOf(query);
    const running = was && runningOf(was);
    if (!was || !running) note(name, "added");
    if (!was || !running) return { name, running: null };
    const [old, now] = [fingerprintOf(was, before.catalog, SAME_NAMES), fingerprintOf(query, after.catalog, names)];
    const cause =
      old.digest === now.digest ? obstacleOf(operators, running.root, after.catalog, newlyWritten) : "it has changed";
    if (cause !== null) {
      noteLoss(name, was, "reset", cause);
      return { name, running: null };
    }
    if (was.name === name) note(name, "kept");
    else note(name, "renamed", `from ${was.name}`);
    old.places.forEach((place, at) => moves.set(JSON.stringify(place), now.places[at]));
    heirs.set(was.name, query);
    return { name, running };
  });
  const succeeded = new Set(after.queries.map((query) => succession.formerOf(query)));
  for (const was of before.queries.filter((query) => !succeeded.has(query))) {
    const refusal = was.text === null ? undefined : succession.refusals.get(was.name);
    // The user can't see in the code that a registered query goes, so that always needs confirming.
    if (refusal) note(was.name, "dropped", `it was registered, and no longer compiles: ${refusal.message}`);
    else noteLoss(was.name, was, "removed", "it is gone");
  }

  const kept = keepOperators(
    operators,
    queries.flatMap(({ running }) => running?.root ?? []),
  );
  parts.set(QUERIES_PART, {
    ...saved,
    history: succession.history,
    operators: kept.operators.map((operator) => ({
      ...operator,
      node: mapSpans(operator.node, (place: Place) => moves.get(JSON.stringify(place)) ?? place),
    })),
    queries: queries.map(({ name, running }) => ({
      name,
      running: running && { ...running, root: kept.placeOf(running.root) },
    })),
    outputs: migrateOutputs(saved.outputs, after.queries, heirs),
  } satisfies SavedQueries);
  return changes;
}

/** Rows that an ended query had put out are still handed over. `heirs` are the unchanged queries, by their old names. */
function migrateOutputs(
  outputs: readonly SavedOutput[],
  queries: readonly BoundQuery[],
  heirs: ReadonlyMap<string, BoundQuery>,
): SavedOutput[] {
  const own = new Map(outputs.filter(({ hasEnded }) => !hasEnded).map((output) => [heirs.get(output.name), output]));
  const going = queries
    .filter(({ node }) => node === null)
    .map((query) => {
      const rows = own.get(query)?.rows ?? saveRows(query.fields, noRows(query.fields));
      return { name: query.name, rows: { ...rows, fields: query.fields }, hasEnded: false };
    });
  const ended = outputs.filter((output) => !heirs.has(output.name) || own.get(heirs.get(output.name)) !== output);
  return [...ended.map((output) => ({ ...output, hasEnded: true })), ...going];
}
