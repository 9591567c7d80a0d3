import { isCurrentRow } from "../analysis/pattern-reach.ts";
import type { Expression } from "../expression.ts";
import type { PatternNode } from "../plan.ts";
import { refuse } from "../refusal.ts";
import type { MatchValue, RowPattern } from "../row-pattern.ts";
import type { Span } from "../types.ts";
import { aggregateTerm } from "./aggregates.ts";
import { conditionsOf, translateExpression, type RowNames } from "./expressions.ts";
import { isFlexible, stepsOf, type Step } from "./pattern-steps.ts";
import { rowNamesOf, ROWTIME, TS, type Rows } from "./rows.ts";
import { list, quoteName } from "./sql-text.ts";
import { operand, whole, widened, type Term } from "./term.ts";
import { columnNames, type Views } from "./views.ts";
import { checkedInterval, inOrderOfArrival } from "./windows.ts";

interface Match {
  readonly pattern: RowPattern;
  readonly steps: readonly Step[];
  readonly rows: Rows;
}

export function translatePattern({ pattern, columns, at }: PatternNode, input: Rows, views: Views): Rows {
  const { partitionBy, variables, measures, withinMs } = pattern;
  if (pattern.allRows) refuse("Flink gives only One Row Per Match", at);
  const match: Match = { pattern, steps: stepsOf(pattern), rows: views.store(inOrderOfArrival(input, views, at)) };
  const keys = partitionBy.map((index) => rowNamesOf(match.rows).column(index, at).sql);
  const names = columnNames([...match.rows.columns, ...columns.slice(keys.length)]).slice(match.rows.columns.length);
  const last = match.steps[match.steps.length - 1];

  const measured = measures.map((measure, index) => {
    const term = widened(translateExpression(measure, matchNames(match, null)), measure.type);
    if (term.fails !== null)
      refuse("On Flink, a measure mustn't be able to fail", measure.at, "Compute it in the outer Select.");
    return `${term.sql} AS ${names[index]}`;
  });
  const definitions = match.steps.map(({ variable }) => {
    const { definition } = variables[variable];
    const conditions = definition ? conditionsOf(definition, matchNames(match, variable)) : ["TRUE"];
    return `${nameOf(match, variable)} AS ${conditions.join(" AND ")}`;
  });
  // Flink's limit excludes its end.
  const within = withinMs === null ? "" : ` WITHIN ${checkedInterval(withinMs + 1, at)}`;
  const clauses = [
    ...(keys.length > 0 ? [`PARTITION BY ${keys.join(", ")}`] : []),
    `ORDER BY ${ROWTIME}`,
    `MEASURES${list([...measured, `LAST(${nameOf(match, last.variable)}.${TS}) AS ${TS}`])}`,
    `AFTER MATCH SKIP ${skipOf(match, at)}`,
    `PATTERN (${match.steps.map((step) => nameOf(match, step.variable) + quantifierOf(step)).join(" ")})${within}`,
    `DEFINE${list(definitions)}`,
  ];
  const text = `SELECT * FROM ${match.rows.from} MATCH_RECOGNIZE (\n${clauses.join("\n")}`.replaceAll("\n", "\n  ");
  return {
    from: views.define(`${text}\n)`),
    where: [],
    columns: [...keys, ...names].map((sql, index) => ({ name: columns[index].name, term: whole(sql) })),
    timing: { kind: "matches" },
    ts: TS,
    hasRowtime: false,
    clocks: [],
  };
}

function nameOf({ pattern }: Match, variable: number): string {
  return quoteName(pattern.variables[variable].name);
}

/** A repeat that no row can both continue and end is the same, greedy or not. Flink's reluctant one is the sounder. */
function quantifierOf(step: Step): string {
  const { min, max } = step;
  if (!isFlexible(step)) return min === 1 ? "" : `{${min}}`;
  if (min === 0 && max === 1) return "?";
  return `${max !== null ? `{${min},${max}}` : (["*", "+"].at(min) ?? `{${min},}`)}?`;
}

function skipOf(match: Match, at: Span): string {
  const { afterMatch } = match.pattern;
  if (!("variables" in afterMatch)) return afterMatch.to === "nextRow" ? "TO NEXT ROW" : "PAST LAST ROW";
  const place = match.steps.findIndex(({ variable }) => variable === afterMatch.variables[0]);
  if (afterMatch.variables.length > 1 || place < 1 || match.steps[place].min === 0)
    refuse("Flink fails the job unless it skips to one variable that is neither the first nor optional", at);
  return `TO ${afterMatch.to.toUpperCase()} ${nameOf(match, afterMatch.variables[0])}`;
}

/** `defining` is the variable whose definition this is, or null for a measure. */
function matchNames(match: Match, defining: number | null): RowNames {
  return {
    column: (index) => matchValue(match, match.pattern.values[index], defining),
    time: (at) => refuse("Name a variable in Ts", at),
  };
}

function matchValue(match: Match, value: MatchValue, defining: number | null): Term {
  const { at } = value;
  if (!("variables" in value)) refuse("Flink has no Classifier or Match_Number", at);
  if (value.variables && value.variables.length > 1) refuse("Flink has no Subset", at);
  const variable = value.variables?.[0];
  const read = (expression: Expression, of: number | undefined): Term => {
    const prefixed = (sql: string): Term => whole(of === undefined ? sql : `${nameOf(match, of)}.${sql}`);
    const column: RowNames["column"] = (index, place) => prefixed(rowNamesOf(match.rows).column(index, place).sql);
    const term = translateExpression(expression, { column, time: () => prefixed(TS) });
    return term.fails === null ? term : refuse("On Flink, a value of a pattern's row mustn't be able to fail", at);
  };
  if (value.kind === "aggregate") {
    if (value.distinct || value.filter) refuse("On Flink, a pattern's aggregates have no Distinct or Filter", at);
    return aggregateTerm(value, read(value.value ?? { kind: "time", type: value.type, at }, variable).sql);
  }
  if (value.value.kind !== "column" && value.value.kind !== "time")
    refuse("On Flink, First, Last and Prev take a column", at, "Compute outside them.");
  if (value.back === 0) {
    const column = operand(read(value.value, variable));
    const isPlain = value.from === "last" && value.skip === 0 && variable !== undefined;
    return whole(isPlain ? column : `${value.from.toUpperCase()}(${column}${value.skip > 0 ? `, ${value.skip}` : ""})`);
  }
  // Flink has no Prev, but within a match a step back in the partition is a step back in the match.
  const before = match.steps.slice(
    0,
    match.steps.findIndex((step) => step.variable === defining),
  );
  if (defining === null || !isCurrentRow(value, defining) || before.reduce((sum, { min }) => sum + min, 0) < value.back)
    refuse("On Flink, Prev can only look from the row being defined to an earlier one of its match", at);
  return whole(`LAST(${read(value.value, undefined).sql}, ${value.back})`);
}
