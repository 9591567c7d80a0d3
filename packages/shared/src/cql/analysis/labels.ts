import { formatAggregation, namesOf } from "../algebra/nodes.ts";
import type { Expression } from "../expression.ts";
import { formatExpression } from "../functions/index.ts";
import type { AggregateNode, JoinNode, LogicalNode, MarkNode, Period, ProjectNode, TopNode, Window } from "../plan.ts";
import type { PatternTerm } from "../row-pattern.ts";
import { UNITS_MS } from "../syntax/keywords.ts";

const MAX_LABEL_LENGTH = 200;
const QUANTIFIERS: Record<string, string> = { "0,": "*", "1,": "+", "0,1": "?" };

function capitalized(word: string): string {
  return word.replace(/(?<=^|_)./g, (letter) => letter.toUpperCase());
}

function words(...parts: (string | false | null)[]): string {
  return parts.filter(Boolean).join(" ");
}

function listed(clause: string, indexes: readonly number[], names: readonly string[]): string | false {
  return indexes.length > 0 && `${clause} ${indexes.map((index) => names[index]).join(", ")}`;
}

function formatLength(lengthMs: number): string {
  const [unit, unitMs] = Object.entries(UNITS_MS).findLast(([, unitMs]) => lengthMs % unitMs === 0)!;
  return unitMs === 1 || lengthMs === 0
    ? `${lengthMs}`
    : `${lengthMs / unitMs} ${unit}${lengthMs === unitMs ? "" : "s"}`;
}

function formatPeriod({ lengthMs, timeZone }: Period): string {
  return words(formatLength(lengthMs), timeZone && `Time Zone '${timeZone}'`);
}

function formatWindow(window: Window, names: readonly string[]): string {
  if (window.kind === "unbounded") return "Unbounded";
  if (window.kind === "range") return window.rangeMs === 0 ? "Now" : `Range ${formatLength(window.rangeMs)}`;
  if (window.kind === "slide") return `Range ${formatLength(window.rangeMs)} Slide ${formatPeriod(window.slide)}`;
  const partition = listed("Partition By", window.partitionBy, names);
  if (window.kind === "session") return words(partition, `Session ${formatLength(window.gapMs)}`);
  const { rows, slide, rangeMs } = window;
  return words(
    partition,
    `Rows ${rows}`,
    slide > 1 && `Slide ${slide}`,
    rangeMs !== null && `Range ${formatLength(rangeMs)}`,
  );
}

/** The stream or table whose rows these are, if they are of one. */
export function originOf(node: LogicalNode): string | null {
  if (node.kind === "scan") return node.name;
  return node.kind === "filter" || node.kind === "project" || node.kind === "window" ? originOf(node.input) : null;
}

function projectLabel({ input, expressions, columns }: ProjectNode): string {
  const items = expressions.map((value, index) => {
    const text = formatExpression(value, namesOf(input));
    return text === columns[index].name ? text : `${text} As ${columns[index].name}`;
  });
  return `Select ${items.join(", ") || "no columns"}`;
}

function joinLabel(node: JoinNode | MarkNode): string {
  const [leftOrigin, rightOrigin] = [originOf(node.left), originOf(node.right)];
  const [left, right] = [node.left, node.right].map((side, place) => {
    const table = leftOrigin === rightOrigin ? ["left", "right"][place] : originOf(side);
    const others = namesOf(place === 0 ? node.right : node.left);
    return namesOf(side).map((name) => (table && others.includes(name) ? `${table}.${name}` : name));
  });
  const keys = node.keys.map(
    (key) => `${left[key.left]} ${key.nullsMatch ? "Is Not Distinct From" : "="} ${right[key.right]}`,
  );
  const rest = (condition: Expression): string => {
    const text = formatExpression(condition, [...left, ...right]);
    return condition.kind === "or" && keys.length > 0 ? `(${text})` : text;
  };
  const condition = [...keys, ...(node.condition ? [rest(node.condition)] : [])].join(" And ");
  if (node.kind === "mark") {
    return words(
      node.test ? `${left[node.test.left]} In ${right[node.test.right]}` : "Exists",
      condition && `Where ${condition}`,
    );
  }
  if (node.type === "inner") return condition ? `Join On ${condition}` : "Cross Join";
  return `${capitalized(node.type)} Join On ${condition || "True"}`;
}

function aggregateLabel({ input, groupBy, aggregations }: AggregateNode): string {
  const names = namesOf(input);
  const calls = aggregations.map((aggregation) => formatAggregation(aggregation, names)).join(", ");
  return words(calls, listed(calls ? "Group By" : "Distinct", groupBy, names));
}

function topLabel({ input, partitionBy, orderBy, ranking, offset, limit, emitsRank }: TopNode): string {
  const names = namesOf(input);
  const keys = orderBy.map((key) =>
    words(names[key.column], key.descending && "Desc", key.nullsFirst && "Nulls First"),
  );
  return words(
    (emitsRank || ranking !== "row_number") && capitalized(ranking),
    listed("Partition By", partitionBy, names),
    keys.length > 0 && `Order By ${keys.join(", ")}`,
    limit !== null && `Limit ${limit}`,
    offset > 0 && `Offset ${offset}`,
  );
}

function formatTerm(term: PatternTerm, names: readonly string[]): string {
  const part = (inner: PatternTerm): string => {
    const isBare =
      "variable" in inner || (inner.kind === "repeat" && term.kind !== "repeat") || term.kind === "alternation";
    return isBare ? formatTerm(inner, names) : `(${formatTerm(inner, names)})`;
  };
  if ("variable" in term) return words(term.kind === "absent" && "Not", names[term.variable]);
  if ("terms" in term) return term.terms.map(part).join(term.kind === "sequence" ? " " : " | ");
  const bounds = term.min === term.max ? `${term.min}` : `${term.min},${term.max ?? ""}`;
  return `${part(term.term)}${QUANTIFIERS[bounds] ?? `{${bounds}}`}${term.reluctant ? "?" : ""}`;
}

function fullLabel(node: LogicalNode): string {
  switch (node.kind) {
    case "scan":
      return node.name;
    case "filter":
      return `Where ${formatExpression(node.predicate, namesOf(node.input))}`;
    case "project":
      return projectLabel(node);
    case "window":
      return words(originOf(node), `[${formatWindow(node.window, namesOf(node.input))}]`);
    case "join":
    case "mark":
      return joinLabel(node);
    case "aggregate":
      return aggregateLabel(node);
    case "set":
      return words(capitalized(node.operator), node.all && "All");
    case "top":
      return topLabel(node);
    case "report":
      return words(
        capitalized(node.mode),
        node.trigger?.kind === "periods" && `Every ${node.trigger.periods.map(formatPeriod).join(", ")}`,
      );
    case "pattern": {
      const { term, variables, partitionBy, withinMs } = node.pattern;
      const pattern = `Pattern (${formatTerm(
        term,
        variables.map(({ name }) => name),
      )})`;
      return words(
        pattern,
        withinMs !== null && `Within ${formatLength(withinMs)}`,
        listed("Partition By", partitionBy, namesOf(node.input)),
      );
    }
  }
}

/** One line that says what a node does, much as CQL would. */
export function labelOf(node: LogicalNode): string {
  const label = fullLabel(node).replace(/[\r\n]+/g, " ");
  return label.length > MAX_LABEL_LENGTH ? `${label.slice(0, MAX_LABEL_LENGTH - 1).toWellFormed()}…` : label;
}
