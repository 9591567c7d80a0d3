// A second, naive implementation of the job API's declarations. It runs the same source text as the engine.
import { decimal, Decimal } from "@millrace/engine/api";
import { transformSync } from "esbuild";
import { ModelTable } from "./table.ts";
import { abort, declare } from "./transaction.ts";
import { milliseconds, t } from "./types.ts";

/** The job's nodes and tables in order of declaration, so every node comes after those that it reads. */
export function buildJob(source) {
  const nodes = [];
  const tables = [];
  const stream = (node) => {
    nodes.push(node);
    const transact = (dedupe) => (name, spec) =>
      stream({ kind: "transact", from: [node], name, spec, operations: declare(spec.access), dedupe, seen: new Map() });
    return {
      node,
      map: (columns, apply) => stream({ kind: "map", from: [node], columns, apply }),
      flatMap: (columns, apply) => stream({ kind: "flatMap", from: [node], columns, apply }),
      filter: (apply) => stream({ kind: "filter", from: [node], apply }),
      union: (...others) => stream({ kind: "union", from: [node, ...others.map((other) => other.node)] }),
      output: (name) => void stream({ kind: "output", from: [node], name }),
      transact: transact(null),
      dedupe: (key, within) => ({ transact: transact({ key, withinMs: milliseconds(within) }) }),
    };
  };
  const builder = {
    stream: (name, columns, options = {}) => stream({ kind: "source", from: [], name, columns, ...options }),
    ticks: (every) => stream({ kind: "ticks", from: [], everyMs: milliseconds(every) }),
    table: (name, options) => {
      tables.push(new ModelTable(name, options, stream({ kind: "expired", from: [] })));
      return tables.at(-1);
    },
  };
  const api = { abort, decimal, Decimal, t, job: (_name, build) => build(builder) };
  const { code } = transformSync(source, { loader: "ts", format: "cjs" });
  new Function("require", "module", code)(() => api, {});
  return { nodes, tables };
}
