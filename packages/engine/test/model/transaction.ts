// One transaction, the obvious way: operations in call order over a private list of writes.
import { idOf } from "./table.ts";
import { copy, ENGINE_WORDING, fitRow, MISFIT } from "./types.ts";

let running = null;

export function abort(reason, data) {
  running.fail(reason, copy(data));
}

/** Runs `access`, and gives its operations in call order, each with its name. */
export function declare(access, outer = {}) {
  const steps = [];
  const builder = (used, guards) => {
    const add = (step) => steps[steps.push({ ...step, used, guards }) - 1];
    const on = (kind) => (table, key, compute) => add({ kind, table, key, compute });
    return {
      read: on("read"),
      write: on("write"),
      modify: on("modify"),
      delete: on("delete"),
      window: (table, key, length, compute) => add({ kind: "window", table, key, length, compute }),
      each: (list, body) => add({ kind: "each", list, body: declare(body, used) }),
      using: (handles) => builder({ ...used, ...handles }, guards),
      when: (holds) => builder(used, [...guards, { holds, used }]),
    };
  };
  const named = Object.entries(access(builder(outer, [])) ?? {});
  for (const [name, step] of named) step.name = name;
  return { steps, named };
}

export const tablesOf = ({ steps }) => steps.flatMap((step) => (step.body ? tablesOf(step.body) : [step.table]));

const STOP = Symbol("the transaction has failed");

export class Transaction {
  /** In order of first write. */
  writes = new Map();
  results = new Map();
  /** The features that it used, for tests that must prove what they reached. */
  met = new Set();
  failure = null;
  thrown = null;
  label = "preprocess";

  constructor(readonly context) {}

  run({ preprocess }, operations, event) {
    try {
      const prepared = preprocess ? this.call(() => preprocess(event, this.context)) : event;
      const values = this.runAll(operations, prepared, {}, "");
      return { committed: true, values, prepared, duplicate: false };
    } catch (signal) {
      if (signal !== STOP) throw signal;
      return { committed: false, ...this.failure, duplicate: false };
    }
  }

  fail(reason, data = undefined) {
    this.failure ??= { failed: this.label, reason, data };
  }

  refuse(...names) {
    this.fail(ENGINE_WORDING + names.join(" "));
    throw STOP;
  }

  call(userCode) {
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- `abort` has no other way to find its transaction
    running = this;
    let result;
    try {
      result = copy(userCode());
    } catch (thrown) {
      if (this.failure === null) this.thrown = thrown.message;
      this.fail(thrown.message);
    }
    if (this.failure !== null) throw STOP;
    return result;
  }

  get(table, key) {
    const written = this.writes.get(table.name + idOf(key));
    return written ? written.after : table.get(key);
  }

  put(table, key, after) {
    this.writes.set(table.name + idOf(key), { table, key, after });
  }

  valuesOf(entries) {
    return Object.fromEntries(entries.map(([name, step]) => [name, this.results.get(step)]));
  }

  runAll({ steps, named }, event, item, prefix) {
    const contextWith = (used) => ({ ...this.context, ...item, ...this.valuesOf(Object.entries(used)) });
    for (const step of steps) {
      this.label = prefix + step.name;
      const veto = step.guards.find(({ holds, used }) => !this.call(() => holds(event, contextWith(used))));
      if (veto) this.met.add(Object.keys(veto.used).length > 0 ? "when on results" : "when on the event");
      else this.met.add(step.kind);
      if (step.kind === "each") {
        const items = veto ? [] : this.call(() => step.list(event, this.context));
        const one = (item, index) => this.runAll(step.body, event, { item, index }, `${step.name}[${index}].`);
        this.results.set(step, items.map(one));
      } else this.results.set(step, veto ? undefined : this.apply(step, event, contextWith(step.used)));
    }
    return this.valuesOf(named);
  }

  keyOf({ table, key }, event, context) {
    if (key.computed) this.met.add("computed key");
    const value = this.call(() => (key.computed ?? key)(event, context));
    const names = Object.keys(table.options.key);
    const { row, misfit } = fitRow(table.options.key, names.length === 1 ? { [names[0]]: value } : value);
    return row ? Object.values(row) : this.refuse(misfit, table.name);
  }

  apply(step, event, context) {
    const { kind, table, compute } = step;
    const key = this.keyOf(step, event, context);
    if (kind === "window") {
      const versions = table.versions(key, context.time, step.length);
      if (versions.length > 1) this.met.add("window of several versions");
      return this.call(() => compute(versions, event, context));
    }
    const before = this.get(table, key);
    const rowContext = { ...context, exists: before !== null };
    const fitted = (values) => {
      const { row, misfit } = fitRow(table.options.columns, values);
      return row ?? this.refuse(misfit, table.name);
    };
    if (kind === "write") return this.put(table, key, fitted(this.call(() => compute(event, rowContext))));
    const { misfit } = fitRow(table.options.columns, {});
    if (kind === "modify" && before === null && misfit) {
      const touch = () => this.refuse(misfit, table.name);
      const missing = {};
      for (const name in table.options.columns)
        Object.defineProperty(missing, name, { get: touch, set: touch, enumerable: true });
      this.call(() => compute(missing, event, rowContext));
    }
    const row = kind === "modify" ? fitted(before ?? {}) : (before ?? {});
    const fallback = kind === "read" ? (cursor) => ({ ...cursor }) : () => before !== null;
    const result = this.call(() => (compute ?? fallback)(this.cursor(table, row), event, rowContext));
    if (kind !== "read") this.put(table, key, kind === "modify" ? row : null);
    return result;
  }

  cursor(table, row) {
    const cursor = {};
    for (const [name, type] of Object.entries(table.options.columns)) {
      const fitted = (value) => (type.fit(value) === MISFIT ? this.refuse(name, table.name) : type.fit(value));
      const accessors = { get: () => fitted(row[name]), set: (value) => (row[name] = fitted(value)) };
      Object.defineProperty(cursor, name, { ...accessors, enumerable: true });
    }
    return cursor;
  }
}
