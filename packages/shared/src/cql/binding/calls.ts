import type { AggregateFunction, Expression } from "../expression.ts";
import type { SortKey, TopNode } from "../plan.ts";
import { refuse } from "../refusal.ts";
import type { SortSyntax, Syntax, SyntaxOf } from "../syntax/tree.ts";

/* The functions over many rows. */

type WrittenAggregate = Exclude<AggregateFunction, "single">;

const AGGREGATES = new Map<string, WrittenAggregate>([
  ...(["count", "sum", "avg", "min", "max", "stddev_samp", "stddev_pop", "var_samp", "var_pop"] as const).map(
    (name) => [name, name] as const,
  ),
  ["stddev", "stddev_samp"],
  ["variance", "var_samp"],
]);
const RANKINGS = ["row_number", "rank", "dense_rank"] as const;
const UNSUPPORTED =
  /^(median|mode|percentile_\w+|(array|string)_agg|listagg|group_concat|any_value|bool_(and|or)|(min|max)_by|corr|covar_\w+|approx_\w+)$/;

export function aggregateOf(syntax: Syntax): WrittenAggregate | undefined {
  return syntax.kind === "call" && !syntax.over ? AGGREGATES.get(syntax.name.text.toLowerCase()) : undefined;
}

export function rankingOf({ name, args, star, distinct, filter, at }: SyntaxOf<"call">): TopNode["ranking"] {
  const ranking = RANKINGS.find((known) => known === name.text.toLowerCase());
  if (!ranking) {
    const instead = /^(lag|lead)$/i.test(name.text)
      ? "Use Prev in Match_Recognize"
      : "Use a window such as [Partition By k Rows 10], with Group By";
    refuse(
      `${name.text}(…) Over (…) is not supported`,
      at,
      `Over works with Row_Number, Rank and Dense_Rank. ${instead}.`,
    );
  }
  if (args.length > 0 || star || distinct || filter) refuse(`${name.text} takes no arguments`, at);
  return ranking;
}

/** Null for `Count(*)`. */
export function argumentOf({ name, args, star, distinct, at }: SyntaxOf<"call">): Syntax | null {
  if (star && distinct) refuse(`${name.text}(Distinct *) is not supported`, at, "Count the rows of a Select Distinct.");
  if (!star && args.length !== 1) refuse(`${name.text} takes 1 argument, not ${args.length}`, at);
  return args[0] ?? null;
}

/** Refuses a call that is not of a scalar function, and that its place has not dealt with. */
export function checkScalar(call: SyntaxOf<"call">, clause: string): void {
  const { name, at } = call;
  const key = name.text.toLowerCase();
  if (call.over) {
    rankingOf(call);
    refuse(`${name.text} cannot be used in ${clause}`, at, "Filter on a rank with Qualify, or in an outer query.");
  }
  if (aggregateOf(call))
    refuse(`${name.text} cannot be used in ${clause}`, at, clause === "Where" ? "Filter groups with Having." : null);
  if (RANKINGS.some((known) => known === key))
    refuse(`${name.text} needs Over`, at, `Write ${name.text}() Over (Order By …).`);
  if (UNSUPPORTED.test(key)) refuse(`The aggregate ${name.text} is not supported`, at);
  if (/^(prev|next|first|last|classifier|match_number)$/.test(key) || call.semantics) {
    refuse(
      `${call.semantics ? "Running or Final" : name.text} cannot be used in ${clause}`,
      at,
      "It belongs in the Measures or Define of Match_Recognize.",
    );
  }
  if (call.star || call.distinct || call.filter)
    refuse(`${name.text} is no aggregate, so it takes no *, Distinct or Filter`, at);
}

/** The outermost parts that pass a test, outside of subqueries. */
export function findParts(roots: readonly (Syntax | null)[], test: (part: Syntax) => boolean): Syntax[] {
  const found: Syntax[] = [];
  const open = roots.toReversed();
  while (open.length > 0) {
    const part = open.pop();
    if (!part) continue;
    if (test(part)) {
      found.push(part);
      continue;
    }
    const over =
      part.kind === "call" && part.over
        ? [...part.over.partitionBy, ...part.over.orderBy.map(({ value }) => value)]
        : [];
    for (const inner of part.args.concat(over).reverse()) open.push(inner);
  }
  return found;
}

export function hasSubquery(syntax: Syntax): boolean {
  return findParts([syntax], (part) => "query" in part).length > 0;
}

export function comparableIn(clause: string, value: Expression): Expression {
  if (value.type.kind !== "json") return value;
  return refuse(`${clause} cannot compare JSON values`, value.at, "Take a value out with Json_Value first.");
}

/** NULLs come last unless the text says otherwise. */
export function sortKeyOf({ descending, nullsFirst }: SortSyntax, column: number): SortKey {
  return { column, descending, nullsFirst: nullsFirst ?? false };
}
