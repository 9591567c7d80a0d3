import { expression, predicate, randomKind } from "./expressions.ts";
import { both, noted } from "./text.ts";

export const SPREADS = ["Variance", "Stddev", "Var_Pop", "Stddev_Pop", "Var_Samp", "Stddev_Samp"];

/** SQLite has no variance. On exact values this formula rounds only once. */
function spreadSql(name, value, distinct, filter) {
  const total = (term) => `Total(${distinct}${term})${filter}`;
  const [count, sum] = [`Count(${distinct}${value})${filter}`, total(value)];
  // By sign, since Distinct would take the squares of x and −x for one.
  const squares = [">", "<"].map((sign) => total(`Iif(${value} ${sign} 0, ${value} * ${value}, 0)`)).join(" + ");
  const degrees = name.endsWith("Pop") ? count : `(${count} - 1)`;
  const variance = `((${count} * (${squares}) - ${sum} * ${sum}) / (${count} * ${degrees}))`;
  return name.startsWith("Stddev") ? `Sqrt${variance}` : variance;
}

export function aggregate({ choose, columns }, kind) {
  const scope = { choose, columns, subquery: null };
  if (kind === "bool") return { ...both`(${aggregate(scope, "whole")} > 1)`, type: kind };
  const filter = choose.chance(20) ? noted("aggregate filter", both` Filter (Where ${predicate(scope)})`) : both``;
  const distinct = choose.chance(25) ? noted("distinct aggregate", both`Distinct `) : both``;
  const over = (name, argument) => noted(name, both`${name}(${distinct}${argument})${filter}`);
  const spread = () => {
    const [name, value] = [choose.pick(SPREADS), expression(scope, "fraction", 0)];
    return { ...over(name, value), sql: spreadSql(name, value.sql, distinct.sql, filter.sql) };
  };
  const piece = choose.oneOf(
    [2 * (kind === "whole"), () => noted("Count(*)", both`Count(*)${filter}`)],
    [kind === "whole", () => over("Count", expression(scope, randomKind(choose)))],
    [2 * (kind === "whole" || kind === "fraction"), () => over("Sum", expression(scope, kind))],
    [4 * (kind === "rounded"), () => over("Avg", expression(scope, "fraction"))],
    [4 * (kind === "rounded"), spread],
    [2, () => over(choose.pick(["Min", "Max"]), expression(scope, kind))],
  );
  return { ...piece, type: kind };
}
