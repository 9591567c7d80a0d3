// What a job means: each source event, in serial order, is pushed through every node before the next one starts.
import { buildJob } from "./build-job.ts";
import { compareKeys, idOf } from "./table.ts";
import { tablesOf, Transaction } from "./transaction.ts";
import { ENGINE_WORDING, fitRow, milliseconds } from "./types.ts";

const DEFAULT_POSTPROCESS = (_, outcome) => ({ committed: outcome.committed, reason: outcome.reason ?? null });

/** `inputs` has each stream's events in order of arrival, and each table's rows. */
export function runModel(source, inputs) {
  return new Model(buildJob(source)).run(inputs);
}

class Model {
  totals = { committed: 0, aborted: 0, duplicates: 0, late: 0 };
  outputs = {};
  changes = [];
  errors = [];
  met = new Set();

  constructor({ nodes, tables }) {
    this.nodes = nodes;
    this.tables = tables;
    // Tables that share an operator share a numbering of transactions.
    for (const table of tables) table.group = { name: table.name, transactions: 0 };
    for (const node of nodes.filter(({ kind }) => kind === "transact")) {
      node.tables = [...tablesOf(node.operations), ...tables.filter((table) => table.expired.node === node.from[0])];
      const groups = node.tables.map((table) => table.group);
      for (const table of tables) if (groups.includes(table.group)) table.group = groups[0];
    }
  }

  run(inputs) {
    for (const table of this.tables) {
      const { key, columns } = table.options;
      for (const row of inputs[table.name] ?? []) {
        table.load(Object.values(fitRow(key, row).row), fitRow(columns, row).row);
      }
    }
    for (const { node, time, event } of this.arrivals(inputs)) {
      for (let due = this.firstDue(); due?.time <= time; due = this.firstDue()) this.expire(due);
      this.push(node, event, time, null);
    }
    const { totals, outputs, changes, errors, met } = this;
    const state = Object.fromEntries(this.tables.map((table) => [table.name, table.dump()]));
    const groupOf = Object.fromEntries(this.tables.map((table) => [table.name, table.group.name]));
    return { totals, outputs, changes, errors, met, state, groupOf };
  }

  arrivals(inputs) {
    const arrivals = [];
    for (const node of this.nodes.filter(({ kind }) => kind === "source")) {
      let newest = -Infinity;
      for (const values of inputs[node.name] ?? []) {
        const time = values[node.time];
        if (time < newest - milliseconds(node.slack ?? 0)) {
          this.totals.late++;
          continue;
        }
        if (time < newest) this.met.add("disorder within the slack");
        newest = Math.max(newest, time);
        arrivals.push({ node, time, event: fitRow(node.columns, values).row });
      }
    }
    const times = arrivals.map(({ time }) => time).sort((a, b) => a - b);
    for (const node of this.nodes.filter(({ kind }) => kind === "ticks")) {
      for (
        let time = Math.ceil(times[0] / node.everyMs) * node.everyMs + 0;
        time <= times.at(-1);
        time += node.everyMs
      ) {
        arrivals.push({ node, time, event: { time } });
      }
    }
    return arrivals.sort((a, b) => a.time - b.time || this.nodes.indexOf(a.node) - this.nodes.indexOf(b.node));
  }

  firstDue() {
    const rank = ({ table }) => this.tables.indexOf(table);
    const all = this.tables.flatMap((table) => [...table.due.values()]);
    return all.sort((a, b) => a.time - b.time || rank(a) - rank(b) || compareKeys(a.key, b.key))[0];
  }

  expire({ table, key, time }) {
    table.due.delete(idOf(key));
    const { node } = table.expired;
    const keyFields = Object.keys(table.options.key).map((name, at) => [name, key[at]]);
    const event = { ...Object.fromEntries(keyFields), ...table.get(key) };
    if (!this.nodes.some(({ kind, from }) => kind === "transact" && from[0] === node)) {
      this.met.add("expiry alone");
      this.commit([{ table, key, after: null }], time, table.group.transactions++);
    }
    this.push(node, event, time, { table, key });
  }

  push(origin, event, time, expiring) {
    const rowsAt = new Map();
    for (const node of this.nodes) {
      const rows = node.from.flatMap((from) => rowsAt.get(from));
      const deletion = node.from[0] === origin ? expiring : null;
      rowsAt.set(node, node === origin ? [event] : rows.flatMap((row) => this.step(node, row, time, deletion)));
      if (rowsAt.get(node).length > 0) this.met.add(node.kind);
    }
  }

  step(node, row, time, deletion) {
    const context = { time, id: ENGINE_WORDING };
    const shaped = (values) => (node.columns ? fitRow(node.columns, values).row : values);
    switch (node.kind) {
      case "map":
        return this.reporting(time, () => [shaped(node.apply(row, context))]);
      case "flatMap":
        return this.reporting(time, () => [...node.apply(row, context)].map(shaped));
      case "filter":
        return this.reporting(time, () => (node.apply(row, context) ? [row] : []));
      case "union":
        return [row];
      case "output":
        (this.outputs[node.name] ??= []).push({ ts: time, row });
        return [];
      default: {
        const outcome = this.deduplicated(node, row, time, () => this.transact(node, row, context, deletion));
        const { output, postprocess = DEFAULT_POSTPROCESS } = node.spec;
        return this.reporting(time, () => {
          const values = postprocess(row, outcome, context);
          return values === null ? [] : [output ? fitRow(output, values).row : values];
        });
      }
    }
  }

  reporting(time, userCode) {
    try {
      return userCode();
    } catch (thrown) {
      this.met.add("throw outside a transaction");
      this.errors.push(`${time} ${thrown.message}`);
      return [];
    }
  }

  deduplicated({ dedupe, seen, spec, tables }, event, time, transact) {
    if (dedupe === null) return transact();
    const key = dedupe.key(event);
    const first = seen.get(key);
    if (first && time - first.time <= dedupe.withinMs) {
      this.totals.duplicates++;
      this.met.add(first.outcome.committed ? "duplicate of a commit" : "duplicate of an abort");
      // A duplicate takes up a number. Without `preprocess`, `prepared` is the event that `postprocess` gets.
      tables[0].group.transactions++;
      return { ...first.outcome, ...(spec.preprocess ? {} : { prepared: event }), duplicate: true };
    }
    return seen.set(key, { time, outcome: transact() }).get(key).outcome;
  }

  transact(node, event, context, deletion) {
    const transaction = new Transaction(context);
    if (deletion) transaction.put(deletion.table, deletion.key, null);
    const outcome = transaction.run(node.spec, node.operations, event);
    const number = node.tables[0].group.transactions++;
    this.totals[outcome.committed ? "committed" : "aborted"]++;
    if (deletion) this.met.add(outcome.committed ? "expiry that commits" : "expiry that aborts");
    if (outcome.committed) {
      this.commit(transaction.writes.values(), context.time, number);
      for (const feature of transaction.met) this.met.add(feature);
    } else if (transaction.thrown !== null) {
      this.met.add("throw in a transaction");
      this.errors.push(`${context.time} ${transaction.thrown}`);
    } else if (outcome.reason.startsWith(ENGINE_WORDING)) this.met.add("misfit");
    else if (outcome.failed === "preprocess") this.met.add("abort in preprocess");
    else if (outcome.failed.includes("[")) this.met.add("abort in a list");
    return outcome;
  }

  commit(writes, ts, transaction) {
    for (const { table, key, after } of writes) {
      const before = table.get(key);
      if (before === null && after === null) continue;
      table.commit(key, after, ts);
      this.changes.push({ ts, transaction, table: table.name, key, before, after });
    }
  }
}
