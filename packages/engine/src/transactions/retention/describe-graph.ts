import type { BatchGraph, GraphTransaction, GraphVertex } from "@millrace/shared";
import { recordAt } from "../../columns/rows.ts";
import { recordToJson } from "../../formats/index.ts";
import { NOT_DUE } from "../../plan/groups.ts";
import { keyToJson } from "../../state/keys.ts";
import type { Table } from "../../state/table.ts";
import type { Failure } from "../../user-code/failure.ts";
import { plainJson } from "../../user-code/plain-json.ts";
import type { FirstEvent } from "../dedupe.ts";
import type { GraphRun } from "../graph-executor.ts";
import type { Attempts } from "../graph/attempts.ts";
import { BASE, NONE, Status } from "../graph/graph.ts";
import { versionWidthOf } from "../program/program.ts";
import type { Sites } from "../sites.ts";
import { extraColumns, timeOf, type TransactionBatch } from "../transaction-batch.ts";
import type { GraphIndex } from "./graph-index.ts";

/** A batch's graph after the sweep, and before anything is committed. */
export interface SettledGraph {
  readonly batch: TransactionBatch;
  readonly run: GraphRun;
  readonly attempts: Attempts;
  readonly sites: Sites;
  readonly tables: readonly Table[];
  /** By transaction, those that failed in preprocess and so have no vertices. */
  readonly earlyFailures: ReadonlyMap<number, Failure>;
}

/** Puts a whole graph into the user's terms. */
export function describeGraph(settled: SettledGraph, index: GraphIndex): Omit<BatchGraph, "batch" | "statistics"> {
  const ids = Array.from(index.vertices.keys());
  return {
    transactions: Array.from({ length: settled.batch.length }, (_, transaction) =>
      describeTransaction(settled, transaction),
    ),
    vertices: ids.map((id) => describeVertex(settled, index.vertices[id], id)),
    edges: ids.flatMap((id) => index.edgesTo(id)),
    criticalPath: index.criticalPath,
  };
}

export function outcomeOf(
  { batch, attempts, sites, earlyFailures }: SettledGraph,
  transaction: number,
): Pick<GraphTransaction, "reason" | "skipped"> & { data?: unknown } {
  const { failedAt, firstVertex } = attempts.graph;
  const member = sites.group.members[batch.member[transaction]];
  const [{ columns }, row] = [batch.inputs[batch.member[transaction]], batch.row[transaction]];
  const { duplicate, firstEvent } = extraColumns(member);
  if (duplicate >= 0 && columns[duplicate][row] === 1) {
    const { outcome } = columns[firstEvent][row] as FirstEvent;
    return { reason: outcome?.committed === false ? outcome.reason : null, skipped: "duplicate" };
  }
  if (failedAt[transaction] === NONE) {
    const early = earlyFailures.get(transaction);
    return { reason: early?.reason ?? null, data: early?.data, skipped: null };
  }
  const { reason, data } = attempts.results.failureOf(failedAt[transaction]);
  const isPutOff = member.expired !== null && failedAt[transaction] === firstVertex[transaction] && reason === NOT_DUE;
  return { reason, data, skipped: isPutOff ? "not due" : null };
}

export function describeTransaction(settled: SettledGraph, transaction: number): GraphTransaction {
  const { batch, sites } = settled;
  const { name, eventFields } = sites.group.members[batch.member[transaction]];
  const record = recordAt(eventFields, batch.inputs[batch.member[transaction]], batch.row[transaction]);
  const { data, ...outcome } = outcomeOf(settled, transaction);
  const event = recordToJson(eventFields, record);
  return {
    operator: name,
    ts: timeOf(batch, transaction),
    event,
    committed: outcome.reason === null,
    ...outcome,
    ...(data !== undefined && { data: plainJson(data) }),
  };
}

export function describeVertex(
  { attempts, sites, tables, run }: SettledGraph,
  vertex: number,
  id: number,
): GraphVertex {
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
