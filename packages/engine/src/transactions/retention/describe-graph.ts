import type { BatchGraph, GraphEdge, GraphTransaction, GraphVertex } from "@millrace/shared";
import { Decimal } from "../../columns/decimal.ts";
import { recordAt } from "../../columns/rows.ts";
import { recordToJson } from "../../formats/index.ts";
import { keyToJson } from "../../state/keys.ts";
import type { Table } from "../../state/table.ts";
import type { GraphRun } from "../graph-executor.ts";
import type { Attempts } from "../graph/attempts.ts";
import { BASE, NONE, Status, Unbound } from "../graph/graph.ts";
import { versionWidthOf } from "../program/program.ts";
import type { Sites } from "../sites.ts";
import { extraColumns, timeOf, type TransactionBatch } from "../transaction-batch.ts";

/** A batch's graph after the sweep, and before anything is committed. */
export interface SettledGraph {
  readonly batch: TransactionBatch;
  readonly run: GraphRun;
  readonly attempts: Attempts;
  readonly sites: Sites;
  readonly tables: readonly Table[];
}

/** Puts a graph into the user's terms, leaving out the inactive vertices. */
export function describeGraph(settled: SettledGraph): Omit<BatchGraph, "batch" | "statistics"> {
  const { row } = settled.attempts.graph;
  const active = Array.from({ length: settled.run.precedence.count }, (_, vertex) => vertex).filter(
    (vertex) => row[vertex] !== Unbound.inactive,
  );
  const idOf = new Int32Array(settled.run.precedence.count);
  active.forEach((vertex, id) => (idOf[vertex] = id));
  return {
    transactions: Array.from({ length: settled.batch.length }, (_, transaction) =>
      describeTransaction(settled, transaction),
    ),
    vertices: active.map((vertex, id) => describeVertex(settled, vertex, id)),
    edges: active
      .flatMap((vertex, id) => edgesTo(settled, vertex, active[id - 1] ?? NONE))
      .map(({ from, to, kind }) => ({ from: idOf[from], to: idOf[to], kind })),
    criticalPath: criticalPath(settled.run, active).map((vertex) => idOf[vertex]),
  };
}

function describeTransaction({ batch, attempts, sites }: SettledGraph, transaction: number): GraphTransaction {
  const { failedAt, firstVertex } = attempts.graph;
  const member = sites.group.members[batch.member[transaction]];
  const input = batch.inputs[batch.member[transaction]];
  const row = batch.row[transaction];
  let reason = failedAt[transaction] === NONE ? null : attempts.results.failureOf(failedAt[transaction]).reason;
  if (firstVertex[transaction] === firstVertex[transaction + 1] && member.transaction.steps.length > 0) {
    const isDuplicate = input.columns[extraColumns(member).duplicate]?.[row] === 1;
    reason = isDuplicate ? "a duplicate, which changes nothing" : "it failed before its first operation";
  }
  const event = recordToJson(member.eventFields, recordAt(member.eventFields, input, row));
  return { operator: member.name, ts: timeOf(batch, transaction), event, committed: reason === null, reason };
}

function describeVertex({ attempts, sites, tables, run }: SettledGraph, vertex: number, id: number): GraphVertex {
  const { graph, results } = attempts;
  const site = graph.site[vertex];
  const row = graph.row[vertex];
  const table = tables[sites.table[site]] as Table | undefined;
  const attempt = graph.current[vertex];
  const failedAt = graph.failedAt[graph.transaction[vertex]];
  // What a vertex did after its transaction had failed was speculation, and is no part of the batch's meaning.
  const ran = failedAt === NONE || vertex <= failedAt;
  const rowJson = (version: number): string | null => {
    if (!table || row < 0 || !ran) return null;
    const values =
      version === BASE
        ? table.valuesOf(row)
        : table.layout.readVersion(graph.versions, version * versionWidthOf(tables), table);
    return values && recordToJson(table.plan.fields, values);
  };
  const result = ran ? results.of(vertex) : undefined;
  const ended = failedAt === NONE ? "executed" : failedAt === vertex ? "failed" : "aborted";
  return {
    id,
    transaction: graph.transaction[vertex],
    label: sites.label(site, graph.item[vertex]),
    kind: sites.steps[site].kind,
    table: table?.plan.name ?? null,
    key: table && row >= 0 ? keyToJson(table.keyOf(row)) : null,
    state: ran && graph.status[attempt] === Status.skipped ? "skipped" : ended,
    rank: run.rank[vertex],
    before: rowJson(graph.input[attempt]),
    after: rowJson(attempts.versionAfter(vertex)),
    result: result === undefined ? null : plainJson(result),
    location: sites.steps[site].location,
  };
}

function edgesTo({ attempts: { graph }, run }: SettledGraph, to: number, previous: number): GraphEdge[] {
  const { start, parents } = run.precedence;
  const first = graph.firstVertex[graph.transaction[to]];
  const usesEnd = start[to] + graph.parentStart[to + 1] - graph.parentStart[to];
  const edges: GraphEdge[] = previous >= first ? [{ from: previous, to, kind: "ld" }] : [];
  for (let edge = start[to]; edge < start[to + 1]; edge++) {
    const from = parents[edge];
    if (from === NONE) continue;
    if (from < first) edges.push({ from, to, kind: "td" });
    else if (edge > start[to] && edge < usesEnd) edges.push({ from, to, kind: "pd" });
  }
  return edges;
}

function criticalPath({ precedence: { start, parents }, rank }: GraphRun, active: readonly number[]): number[] {
  const path: number[] = [];
  let vertex = active.reduce<number | undefined>(
    (deepest, other) => (rank[other] > (deepest === undefined ? -1 : rank[deepest]) ? other : deepest),
    undefined,
  );
  while (vertex !== undefined) {
    path.push(vertex);
    const wanted = rank[vertex] - 1;
    vertex = parents
      .subarray(start[vertex], start[vertex + 1])
      .find((parent) => parent !== NONE && rank[parent] === wanted);
  }
  return path.reverse();
}

/** A result has no column type, and JSON.stringify would refuse a bigint. */
function plainJson(value: unknown): string {
  if (typeof value === "bigint" || value instanceof Decimal) return value.toString();
  if (typeof value === "number" && !Number.isFinite(value)) return `"${value}"`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  if (Array.isArray(value)) return `[${value.map(plainJson).join(",")}]`;
  const members = Object.entries(value).map(([name, member]) => `${JSON.stringify(name)}:${plainJson(member)}`);
  return `{${members.join(",")}}`;
}
