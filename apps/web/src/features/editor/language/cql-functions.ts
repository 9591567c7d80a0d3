import type { FunctionInfo } from "@millrace/shared/cql";
import { CATALOG } from "@millrace/shared/cql/functions/catalog";

export interface CqlFunction extends FunctionInfo {
  group: "Aggregates" | "Ranks" | "Row patterns" | "Functions";
  synonyms: string[];
  /** Such as `(TEXT, INT) → TEXT`; null where its own rule decides them. */
  types: string | null;
}

const TYPE_NAMES: Record<string, string | undefined> = {
  float: "DOUBLE",
  int: "INT",
  text: "TEXT",
  bool: "BOOLEAN",
  timestamp: "TIMESTAMP",
};

function typesOf(written: string): string | null {
  const [parameters, result] = written.split(":").map((side) =>
    side
      .trim()
      .replaceAll(" ", ", ")
      .replaceAll("*", "…")
      .replace(/\w+/g, (type) => TYPE_NAMES[type] ?? type),
  );
  if (result !== "own") return `(${parameters}) → ${result.replace("?", " or NULL")}`;
  return parameters.startsWith("any") ? null : `(${parameters})`;
}

const SCALARS = [...new Set(CATALOG.values())].map((entry): CqlFunction => ({
  ...entry,
  group: "Functions",
  synonyms: [...CATALOG.keys()].filter((name) => CATALOG.get(name) === entry && name !== entry.name.toLowerCase()),
  types: typesOf(entry.types),
}));

/** These are forms of the grammar, and so are in no catalog. */
const OTHERS: [CqlFunction["group"], signature: string, description: string, ...synonyms: string[]][] = [
  ["Aggregates", "Count(value)", "How many values aren't NULL. `Count(*)` counts rows."],
  ["Aggregates", "Sum(x)", "The sum, or NULL of no values."],
  ["Aggregates", "Avg(x)", "The mean, as a DOUBLE."],
  ["Aggregates", "Min(value)", "The smallest value."],
  ["Aggregates", "Max(value)", "The largest value."],
  ["Aggregates", "Stddev(x)", "The standard deviation of a sample.", "stddev_samp"],
  ["Aggregates", "Stddev_Pop(x)", "The standard deviation of a population."],
  ["Aggregates", "Variance(x)", "The variance of a sample.", "var_samp"],
  ["Aggregates", "Var_Pop(x)", "The variance of a population."],
  ["Ranks", "Row_Number()", "1, 2, 3, … in the order of `Over (Partition By … Order By …)`."],
  ["Ranks", "Rank()", "Like `Row_Number`, but rows that tie share a rank, and leave a gap after it."],
  ["Ranks", "Dense_Rank()", "Like `Rank`, without gaps."],
  ["Row patterns", "First(value [, skip])", "From the first row that is mapped to the variable."],
  ["Row patterns", "Last(value [, skip])", "From the last row that is mapped to the variable."],
  ["Row patterns", "Prev(value [, steps])", "From an earlier row of the partition, even one before the match."],
  ["Row patterns", "Classifier()", "The variable of the current row."],
  ["Row patterns", "Match_Number()", "1, 2, … in each partition. Only in Measures."],
  ["Functions", "Ts(stream)", "The timestamp of an element of this stream or alias, as an INT."],
  ["Functions", "Cast(value As type)", "The value as another type. `value::type` does the same."],
];

export const CQL_FUNCTIONS: readonly CqlFunction[] = [
  ...OTHERS.map(([group, signature, description, ...synonyms]) => {
    return { name: signature.split("(")[0], signature, description, group, synonyms, types: null };
  }),
  ...SCALARS,
];

export function cqlFunction(written: string): CqlFunction | undefined {
  const wanted = written.toLowerCase();
  return CQL_FUNCTIONS.find(({ name, synonyms }) => name.toLowerCase() === wanted || synonyms.includes(wanted));
}
