import { milliseconds } from "./types.ts";

export const idOf = (key) => JSON.stringify(key.map(String));

export function compareKeys(a, b) {
  const at = a.findIndex((part, index) => part !== b[index]);
  return at < 0 ? 0 : a[at] < b[at] ? -1 : 1;
}

/** A Map of objects that forgets no version. */
export class ModelTable {
  rows = new Map();
  history = new Map();
  due = new Map();

  constructor(
    readonly name,
    readonly options,
    readonly expired,
  ) {}

  load(key, row) {
    this.rows.set(idOf(key), { key, row });
    this.arm(key, null, row, -Infinity);
  }

  get(key) {
    return this.rows.get(idOf(key))?.row ?? null;
  }

  commit(key, after, time) {
    const id = idOf(key);
    this.arm(key, this.get(key), after, time);
    if (after === null) this.rows.delete(id);
    else this.rows.set(id, { key, row: after });
    this.history.set(id, [...(this.history.get(id) ?? []), { time, row: after }]);
  }

  versions(key, time, length) {
    return (this.history.get(idOf(key)) ?? []).filter((version) => version.time >= time - milliseconds(length));
  }

  arm(key, before, after, time) {
    const column = this.options.expires;
    if (column === undefined) return;
    if (after === null || after[column] === null) this.due.delete(idOf(key));
    else if (before === null || before[column] !== after[column]) {
      this.due.set(idOf(key), { table: this, key, time: Math.max(after[column], time + 1) });
    }
  }

  dump() {
    return [...this.rows.values()].sort((a, b) => compareKeys(a.key, b.key));
  }
}
