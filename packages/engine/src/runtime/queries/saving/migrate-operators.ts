import type { ScanNode } from "@millrace/shared/cql";
import type { JobPlan, TablePlan } from "../../../plan/plan.ts";
import type { Catalog, QueryInput } from "../planning/catalog.ts";
import { columnsRead, type Reader } from "../planning/unread-columns.ts";
import { formerColumnOf, identityOf, SAME_NAMES, typeOfValues, type FormerNames } from "./fingerprint.ts";
import type { SavedKernel, SavedOperator } from "./saved-queries.ts";

/** Points a stored scan at what its source and its columns have become. */
export function followEdit(scan: ScanNode, before: Catalog, after: Catalog, names: FormerNames): ScanNode {
  const old = before.inputs.get(scan.name);
  const identity = old && identityOf(old, SAME_NAMES);
  const input = [...after.inputs.values()].find((each) => identityOf(each, names) === identity);
  if (!old || !input) return scan;
  const { name, columns, time } = input.source;
  const sourceColumns = (scan.sourceColumns ?? [...scan.columns.keys()]).map((was) =>
    was === null ? null : columnAfter(old, was, input, names),
  );
  const isWhole = sourceColumns.length === columns.length && sourceColumns.every((column, at) => column === at);
  return {
    ...scan,
    name,
    timeField: scan.timeField && time?.field,
    sourceColumns: isWhole ? undefined : sourceColumns,
  };
}

function columnAfter(old: QueryInput, was: number, input: QueryInput, names: FormerNames): number | null {
  const { name } = old.source.columns[was];
  const column = input.source.columns.findIndex((each) => formerColumnOf(input, each.name, names) === name);
  return column >= 0 && typeOfValues(input, column) === typeOfValues(old, was) ? column : null;
}

/** The places of these operators and of all that they need, in rising order. */
function operatorsBelow(operators: readonly SavedOperator[], roots: readonly number[]): number[] {
  const found = new Set(roots);
  for (const at of found) for (const below of [...operators[at].inputs, ...operators[at].clocks]) found.add(below);
  return [...found].sort((a, b) => a - b);
}

/** Why an unchanged query can't go on with the operators that it has, if it can't. They have followed the edit. */
export function obstacleOf(
  operators: readonly SavedOperator[],
  root: number,
  catalog: Catalog,
  newlyWritten: readonly TablePlan[],
): string | null {
  if (holdsLostColumn(operators, root)) return "it shares a column that its table loses";
  // The scan of a table without writers ended at the first instant.
  const isCutOff = operatorsBelow(operators, [root]).some((at) => {
    const { node } = operators[at];
    return node.kind === "scan" && newlyWritten.some((table) => table === catalog.inputs.get(node.name)?.origin);
  });
  return isCutOff ? "a table that it reads gets its first operator" : null;
}

/** The tables that operators of the edited job use, and none did before. */
export function newlyWrittenTables(before: JobPlan, after: JobPlan, names: FormerNames): TablePlan[] {
  const written = before.groups.flatMap(({ tables }) => tables.map(({ name }): string | null => name));
  return after.groups
    .flatMap(({ tables }) => tables)
    .filter(({ name }) => !written.includes(names.formerName("table", name)));
}

/**
 * Whether a query's operators hold, for another query's sake, a column that its table has lost. A deletion would then
 * not find its row. A stream's column can be made up, since the window remembers what it was given.
 */
function holdsLostColumn(operators: readonly SavedOperator[], root: number): boolean {
  const places = operatorsBelow(operators, [root]);
  const readers: Reader[] = [];
  for (const at of places)
    readers[at] = { node: operators[at].node, inputs: operators[at].inputs.map((input) => readers[input]) };
  const plan = { vertices: places.map((at) => readers[at]), roots: [readers[root]] };
  return plan.vertices.some((vertex) => {
    const { node } = vertex;
    if (node.kind !== "scan" || node.yields !== "relation") return false;
    return columnsRead(plan, vertex).some((column) => node.sourceColumns?.[column] === null);
  });
}

/** The rows that a query holds and that only its streams could give again. */
export function rowsHeld(operators: readonly SavedOperator[], root: number): number {
  const own = operatorsBelow(operators, [root]).map((at) => operators[at]);
  if (!own.some(({ node }) => node.kind === "scan" && node.yields === "stream")) return 0;
  return own.reduce((sum, { state }) => sum + ((state as Partial<SavedKernel>).synopsisRows ?? 0), 0);
}

/** Without the operators that none of these roots needs. `placeOf` gives the new place of one that stays. */
export function keepOperators(
  operators: readonly SavedOperator[],
  roots: readonly number[],
): { operators: SavedOperator[]; placeOf: (at: number) => number } {
  const kept = operatorsBelow(operators, roots);
  const places = new Map(kept.map((at, place) => [at, place]));
  const placeOf = (at: number): number => places.get(at) as number;
  const moved = kept.map((at) => {
    const { inputs, clocks } = operators[at];
    return { ...operators[at], inputs: inputs.map(placeOf), clocks: clocks.map(placeOf) };
  });
  return { operators: moved, placeOf };
}
