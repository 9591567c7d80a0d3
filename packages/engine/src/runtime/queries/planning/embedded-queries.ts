import type { NamedQuery, Script } from "@millrace/shared/cql";
import type { JobModule } from "../../../compiler/job-module.ts";
import { JobError } from "../../../errors.ts";
import type { JobPlan, PlanNode, QueryNode, TablePlan } from "../../../plan/plan.ts";
import { isSameName } from "../../../same-name.ts";
import type { BuiltJob } from "../../load-job.ts";
import { boundValuesOf } from "./bound-values.ts";
import { Catalog, type BoundQuery, type Locator, type QueryInput } from "./catalog.ts";
import { carriesDiff, checkColumns } from "./declared-columns.ts";
import { inputOf } from "./inputs.ts";
import { language } from "./language.ts";
import type { JobQueries } from "./script-job.ts";
import { below, SharedPlan } from "./shared-plan.ts";

/** The operators whose results a query can read by their names. */
const NAMED_KINDS: readonly string[] = ["transact", "invoke"];

/** What a TypeScript job's queries can read by name. */
export function readableOrigins({ nodes, tables }: JobPlan): (PlanNode | TablePlan)[] {
  const sources = [...nodes.filter(({ kind }) => kind === "source"), ...tables];
  const named = [...sources, ...nodes.filter(({ kind }) => NAMED_KINDS.includes(kind))];
  // Of two that differ only in case, or a stream and an operator of one name, `from` can reach the second.
  return named.filter((origin) => named.find(({ name }) => isSameName(name, origin.name)) === origin);
}

/** Compiles a TypeScript job's queries, and tells their nodes what they read. Each sees what was declared before it. */
export function bindEmbeddedQueries({ plan, module }: BuiltJob): JobQueries {
  const { nodes } = plan;
  const catalog = new Catalog();
  for (const origin of readableOrigins(plan)) catalog.sources.push(inputFor(catalog, origin, origin.name).source);

  const queryNodes = nodes.filter((node) => node.kind === "query");
  const compiled = queryNodes.map((node) => compileQuery(catalog, node, nodes, module));
  const declared = catalog
    .optimize(compiled)
    .map((query, at): BoundQuery => ({ ...query, node: queryNodes[at], fields: queryNodes[at].fields, text: null }));
  for (const [query, root] of new SharedPlan(declared).roots) {
    const node = query.node as QueryNode;
    for (const { node: scan } of below([root])) {
      const origin = scan.kind === "scan" ? catalog.inputs.get(scan.name)?.origin : undefined;
      if (origin && "kind" in origin) node.inputs.push(origin);
      else if (origin) node.tables.push(origin);
    }
    if (carriesDiff(query)) refuseReaders(node, nodes);
  }
  return { catalog, declared };
}

function compileQuery(catalog: Catalog, node: QueryNode, nodes: readonly PlanNode[], module: JobModule): NamedQuery {
  const isEarlier = (origin: PlanNode | TablePlan): boolean =>
    "kind" in origin ? nodes.indexOf(origin) < nodes.indexOf(node) : node.tablesInScope.includes(origin);
  const aliases = [...node.from].map(([name, origin]): NamedQuery => {
    const plan = language().scan(inputFor(catalog, origin, name).source);
    return { name, plan, at: plan.at };
  });
  const isHidden = ({ name }: { name: string }): boolean => aliases.some((alias) => isSameName(alias.name, name));
  const script = catalog.compile(node.text, locatorOf(node, module), {
    sources: catalog.sources.filter(
      (source) => !isHidden(source) && isEarlier((catalog.inputs.get(source.name) as QueryInput).origin),
    ),
    views: [...catalog.views.filter((view) => !isHidden(view)), ...aliases],
    parameters: boundValuesOf(node),
  });
  const query = onlyQuery(catalog, script, node);
  checkColumns(catalog, node, query);
  const asView = script.views.find(({ name }) => name === query.name) ?? query;
  if (![...catalog.sources, ...catalog.views].some(({ name }) => isSameName(name, node.name)))
    catalog.views = [...catalog.views, { ...asView, name: node.name }];
  return { ...query, name: node.name };
}

/** Scans are equal if their names are, so each origin has one name for the whole job. */
function inputFor(catalog: Catalog, origin: PlanNode | TablePlan, wanted: string): QueryInput {
  const inputs = [...catalog.inputs.values()];
  const known = inputs.find((input) => input.origin === origin);
  if (known) return known;
  const isTaken = (name: string): boolean => inputs.some(({ source }) => isSameName(source.name, name));
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}#${number}`;
  const input = inputOf(origin, name);
  catalog.inputs.set(name, input);
  return input;
}

function onlyQuery(catalog: Catalog, { sources, queries }: Script, { name, location }: QueryNode): NamedQuery {
  if (sources.length > 0)
    throw catalog.refusal("A TypeScript job declares its streams and tables with j.stream and j.table", sources[0].at);
  if (queries.length > 1)
    throw catalog.refusal(`"${name}" can hold only one query: give this one a j.query of its own`, queries[1].at);
  if (queries.length === 0) throw new JobError([{ message: `The text of "${name}" has no Select`, location }]);
  return queries[0];
}

/** A text that is put together by code has no place in a file, so the call stands for all of it. */
function locatorOf({ text, location }: QueryNode, module: JobModule): Locator {
  return (offset) => {
    const found = location && module.findText(text, location);
    if (!found) return location;
    return { file: location.file, ...language().positionOf(found.source, found.offset + offset) };
  };
}

function refuseReaders(node: QueryNode, nodes: readonly PlanNode[]): void {
  const isAliased = nodes.some((other) => other.kind === "query" && [...other.from.values()].includes(node));
  if (!isAliased && nodes.every(({ kind, inputs }) => kind === "output" || !inputs.includes(node))) return;
  const message = `"${node.name}" yields a relation, and an operator needs a stream. Write Select Istream(…), or declare the column diff: t.int to get its insertions and deletions`;
  throw new JobError([{ message, location: node.location }]);
}
