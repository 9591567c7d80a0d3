/* Whether a query's answer over all events is just its answers in each partition, taken together. */
import type { Expression, LogicalNode } from "@millrace/shared/cql";
import { holdToPartition } from "../../../plan/partition-guards.ts";
import type { JobPlan } from "../../../plan/plan.ts";
import type { Catalog, QueryInput } from "./catalog.ts";
import { language } from "./language.ts";
import type { JobQueries } from "./script-job.ts";

/** Rows that every partition has in full, since they come only from tables without `partitionBy`. */
const WHOLE = "whole";

/** Otherwise each row is in one partition, and these of its columns tell which. There may be none left. */
type Placement = readonly number[] | typeof WHOLE;

type Node<Kind> = Extract<LogicalNode, { kind: Kind }>;

export function refuseCrossingQueries({ partitions }: JobPlan, { catalog, declared }: JobQueries): void {
  if (partitions === undefined) return;
  for (const { name, plan } of declared) {
    const locality = new Locality(catalog, name);
    if (locality.of(plan) === WHOLE)
      locality.refuse(plan, "it reads only tables without partitionBy, so every partition would give all its rows");
  }
}

class Locality {
  constructor(
    private readonly catalog: Catalog,
    private readonly query: string,
  ) {}

  of(node: LogicalNode): Placement {
    if (node.kind === "scan") return this.ofScan(this.catalog.inputs.get(node.name) as QueryInput);
    if (!("input" in node)) return this.ofPair(node, this.of(node.left), this.of(node.right));
    const input = this.of(node.input);
    if (input === WHOLE) return WHOLE;
    switch (node.kind) {
      case "filter":
        return input;
      case "project":
        return placesOf(node.expressions, (expression) => input.includes(copiedColumn(expression)));
      case "window":
        if ("partitionBy" in node.window)
          this.among(node, input, node.window.partitionBy, "a Rows or Session window needs Partition By");
        return input;
      case "aggregate":
        return this.among(node, input, node.groupBy, "an aggregate or Distinct needs to be grouped by");
      case "top":
        this.among(node, input, node.partitionBy, "a Limit or a rank needs Partition By");
        return input;
      case "pattern":
        return this.among(node, input, node.pattern.partitionBy, "Match_Recognize needs Partition By");
      case "report":
        return this.ofReport(node, input);
    }
  }

  refuse({ at }: LogicalNode, cause: string): never {
    throw this.catalog.refusal(`The query "${this.query}" can't run in each partition by itself: ${cause}`, at);
  }

  private ofScan({ origin, source }: QueryInput): Placement {
    if (origin.partitionBy === undefined) return "kind" in origin ? [] : WHOLE;
    if ("kind" in origin) holdToPartition(origin);
    return placesOf(source.columns, ({ name }) => name === origin.partitionBy);
  }

  /** The places of the partition columns among `keys`. */
  private among(node: LogicalNode, input: readonly number[], keys: readonly number[], need: string): number[] {
    const places = placesOf(keys, (key) => input.includes(key));
    return places.length > 0 ? places : this.refuse(node, `${need} the partition column`);
  }

  private ofReport(node: Node<"report">, input: readonly number[]): Placement {
    if (node.mode === "rstream" && !onlySlides(node.input))
      this.refuse(
        node,
        "Rstream would report when any partition has an event. Use Istream, or only windows with Slide",
      );
    if (node.mode !== "rstream" && input.length === 0)
      this.refuse(node, "equal rows of different partitions would cancel out, so select the partition column too");
    return input;
  }

  private ofPair(node: Node<"join" | "mark" | "set">, left: Placement, right: Placement): Placement {
    if (left === WHOLE && right === WHOLE) return WHOLE;
    if (node.kind === "set") return this.ofSet(node, left, right);
    const type = node.kind === "join" ? node.type : "left";
    const [keepsLeft, keepsRight] = [type === "left" || type === "full", type === "right" || type === "full"];
    if ((left === WHOLE && keepsLeft) || (right === WHOLE && keepsRight))
      this.refuse(node, "every partition would give the unmatched rows of a table that has no partitionBy");
    if (left !== WHOLE && right !== WHOLE) {
      const keys = node.kind === "mark" && node.test ? [...node.keys, node.test] : node.keys;
      if (!keys.some((key) => left.includes(key.left) && right.includes(key.right)))
        this.refuse(node, "a join or subquery needs the partition columns of both sides to be equal");
    }
    // A side that may be filled with NULLs no longer tells the partition.
    const ofLeft = left === WHOLE || keepsRight ? [] : left;
    const ofRight = right === WHOLE || keepsLeft ? [] : right;
    return [...ofLeft, ...ofRight.map((place) => place + node.left.columns.length)];
  }

  private ofSet(node: Node<"set">, left: Placement, right: Placement): Placement {
    if (left === WHOLE || right === WHOLE)
      this.refuse(node, "Union, Except and Intersect can't mix partitioned rows with a table that has no partitionBy");
    const shared = left.filter((place) => right.includes(place));
    if (shared.length > 0 || (node.operator === "union" && node.all)) return shared;
    this.refuse(node, "Union, Except and Intersect need the partition column in the same place on both sides");
  }
}

function placesOf<Item>(items: readonly Item[], holds: (item: Item) => boolean): number[] {
  return [...items.keys()].filter((place) => holds(items[place]));
}

/** The column whose value this is, or −1. An int keeps its partition as a bigint. */
function copiedColumn(expression: Expression): number {
  if (expression.kind === "column") return expression.index;
  const widens = expression.kind === "cast" && expression.type.kind === "bigint" && expression.arg.type.kind === "int";
  return widens ? copiedColumn(expression.arg) : -1;
}

/** Such a relation is empty before a partition's first event, and changes only at the same boundaries in all. */
function onlySlides(node: LogicalNode): boolean {
  if (node.kind === "window") return node.window.kind === "slide";
  return node.kind !== "scan" && language().inputsOf(node).every(onlySlides);
}
