import type { ListPlan, OperationPlan, Step } from "../../plan/plan.ts";
import { NO_ROW } from "../../state/row-store.ts";
import { NONE, Header, Status, Unbound } from "../graph/graph.ts";
import { foreseenRow } from "./look-ahead-code.ts";
import {
  conditions,
  copyVersion,
  findRow,
  guarded,
  isPrepared,
  isStatic,
  key,
  listsOf,
  reserveRow,
  tableLocals,
} from "./operation-code.ts";
import type { Scope } from "./scope.ts";

/*
 * A transaction has a vertex for each declared operation, active or not, so that threads can bind their transactions
 * without waiting for the counts of others. A list has its items' vertices, then one that collects their results.
 * A transaction that doesn't start (a duplicate, or one whose preprocess fails) has none.
 */

export function measureFunction(scope: Scope): string {
  const transaction = (m: number): string => {
    const { steps } = scope.members[m].transaction;
    const perItem = listsOf(scope, m).map((list) => {
      const items = `list${scope.sites.numberOf(list)}`;
      return `if (${items} !== null) {
        vertices += ${items}.length * ${list.operations.length};
        edges += ${items}.length * ${edgeCount(list.operations) + list.results.length};
      }`;
    });
    return `if (!(${scope.isDuplicate(m)}) && ${isPrepared(scope, m)}) {
      vertices += ${steps.length}; edges += ${edgeCount(steps)};
      ${perItem.join("\n")}
    } else pending.failure = null;`;
  };
  return `function measure(transactions, firstVertex, firstEdge) {
    let vertices = 0, edges = 0;
    for (let t = 0; t < transactions; t++) {
      firstVertex[t] = vertices; firstEdge[t] = edges;
      ${scope.dispatch((_, m) => transaction(m))}
    }
    firstVertex[transactions] = vertices; firstEdge[transactions] = edges;
  }`;
}

/**
 * The local `v{s}` holds site s's vertex in the current transaction and item, or NONE if it is inactive. Each vertex's
 * first attempt gets a copy of its row while that is in the cache, as most will read it from the table.
 */
export function bindFunction(scope: Scope): string {
  const transaction = (m: number): string => {
    const { steps } = scope.members[m].transaction;
    return `graph.time[t] = time${m}[i];
      if (v === firstVertex[t + 1]) continue;
      if (!${isPrepared(scope, m)}) throw new Error("preprocess gave different answers for the same event: it must be pure");
      ${steps.map((step) => (step.kind === "collect" ? list(scope, m, step) : operation(scope, m, step))).join("\n")}
      if (v !== firstVertex[t + 1]) throw new Error("A list gave different answers for the same event: it must be pure");`;
  };
  return `function bindStretch(from, to, mayReserve) {
    const { firstVertex, firstEdge, site, transaction, previousWriter, outerWriter, nextOnKey, depth, current, status, parentStart, parents } = graph;
    const rows = graph.row, versions = graph.versions;
    let value, row = 0;
    ${tableLocals(scope)}
    for (let t = from; t < to; t++) {
      let v = firstVertex[t], edge = firstEdge[t];
      ${scope.dispatch((_, m) => transaction(m))}
    }
  }`;
}

function operation(scope: Scope, m: number, step: OperationPlan): string {
  const k = scope.tableIndex(step);
  const { stride, versionAt } = scope.tables[k].layout;
  const lookUp = `${key(scope, m, step)}
    ${findRow(scope, k)}
    if (row < 0) {
      if (mayReserve) { ${reserveRow(scope, k)} }
      else { row = ${Unbound.missing}; graph.needsRows[t] = 1; ${scope.tables[k].layout.hasIntKey ? "graph.result[v] = value;" : ""} graph.header[${Header.unbound}] = 1; }
    }`;
  return `row = ${foreseenRow(scope, step)};
    if (row === ${NO_ROW}) {
    row = ${Unbound.broken};
    ${guarded(`${conditions(scope, m, step, step.guards.filter(isStatic), `row = ${Unbound.inactive}; break failing;`)}
      ${step.keyIsComputed ? `row = ${Unbound.keyless};` : lookUp}`)}
    if (row === ${Unbound.broken}) pending.failure = null;
    }
    if (row >= 0) { ${copyVersion(scope, k, `store${k}`, `row * ${stride} + ${versionAt}`, "v")} }
    ${step.list ? "graph.item[v] = index;" : ""}
    ${vertex(scope, step)}`;
}

function list(scope: Scope, m: number, step: ListPlan): string {
  const site = scope.sites.numberOf(step);
  return `const gathered${site} = [];
    for (index = 0; list${site} !== null && index < list${site}.length; index++) {
      item = list${site}[index];
      ${step.operations.map((inner) => operation(scope, m, inner)).join("\n")}
      ${step.results.map((result) => `gathered${site}.push(v${scope.sites.numberOf(result.step)});`).join(" ")}
    }
    row = ${Unbound.keyless};
    ${vertex(scope, step)}
    for (const gathered of gathered${site}) parents[edge++] = gathered;`;
}

function vertex(scope: Scope, step: Step): string {
  const site = scope.sites.numberOf(step);
  return `const v${site} = row === ${Unbound.inactive} ? ${NONE} : v;
    site[v] = ${site}; transaction[v] = t; rows[v] = row; current[v] = v; parentStart[v] = edge;
    status[v] = v${site} === ${NONE} ? ${Status.skipped} : ${Status.pending};
    previousWriter[v] = outerWriter[v] = nextOnKey[v] = ${NONE}; depth[v] = 1;
    parents[edge++] = ${NONE};
    ${step.uses.map((use) => `parents[edge++] = v${site} === ${NONE} ? ${NONE} : v${scope.sites.numberOf(use.step)};`).join(" ")}
    v++;`;
}

function edgeCount(steps: readonly Step[]): number {
  return steps.reduce((edges, step) => edges + 1 + step.uses.length, 0);
}
