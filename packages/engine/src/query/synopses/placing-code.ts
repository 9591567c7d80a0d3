import type { SqlType } from "@millrace/shared/cql";
import type { Column } from "../../columns/rows.ts";
import { GeneratedCode, numberedNames } from "../../user-code/generated-code.ts";
import { HASHES, isPackedType, ORDERS } from "./values.ts";

/** Finds or takes a slot for each row from `from` on, and returns the row at which the free slots ran out. */
export type Placing = (
  source: readonly Column[],
  from: number,
  slots: Int32Array,
  stored: readonly Column[],
  free: Int32Array,
  taken: { count: number },
  index: Int32Array,
  hashes: Int32Array | undefined,
  isTaken: Int32Array,
) => number;

/** The inner loop of `RowSlots.place`, for one list of types. */
export function compilePlacing(types: readonly SqlType[], distinct: boolean): Placing {
  const code = new GeneratedCode();
  const each = (line: (type: SqlType, at: number) => string): string => types.map(line).join("\n");
  const search = `
    let hash = 0;
    ${each((type, at) => `hash = Math.imul(hash ^ ${hashOf(code, type, `v${at}`)}, 0x9e3779b1 | 0); hash ^= hash >>> 15;`)}
    hash = Math.imul(hash, 0x85ebca6b | 0);
    hash ^= hash >>> 13;
    let at = hash & mask;
    for (let slot; (slot = index[at + 1] - 1) >= 0; at = (at + 2) & mask) {
      if (index[at] === hash ${each((type, at) => `&& ${equality(code, type, `v${at}`, `s${at}[slot]`)}`)}) {
        slots[row] = slot;
        continue rows;
      }
    }`;
  return code.instantiate(`return (source, from, slots, stored, free, taken, index, hashes, isTaken) => {
    const [${numberedNames("c", types.length)}] = source, [${numberedNames("s", types.length)}] = stored;
    const mask = index.length - 2;
    let count = taken.count, row = from;
    rows: for (; row < slots.length; row++) {
      ${each((_, at) => `const v${at} = c${at}[row];`)}
      ${distinct ? search : ""}
      if (count === free.length) break;
      const slot = (slots[row] = free[count++]);
      isTaken[slot] = 1;
      ${each((type, at) => `s${at}[slot] = ${type.kind === "float" ? `v${at} === 0 ? 0 : ` : ""}v${at};`)}
      ${distinct ? "hashes[slot] = index[at] = hash; index[at + 1] = slot + 1;" : ""}
    }
    taken.count = count;
    return row;
  };`);
}

function hashOf(code: GeneratedCode, type: SqlType, value: string): string {
  const hash = `${code.constant(HASHES[type.kind], "hash")}(${value})`;
  return type.nullable && !isPackedType(type) ? `(${value} === null ? 7 : ${hash})` : hash;
}

function equality(code: GeneratedCode, { kind, nullable }: SqlType, a: string, b: string): string {
  if (kind === "decimal" || kind === "json") {
    return `(${a} === ${b} || (${a} !== null && ${b} !== null && ${code.constant(ORDERS[kind], "compare")}(${a}, ${b}) === 0))`;
  }
  const mayBeNaN = kind === "float" || (nullable && kind !== "text" && kind !== "bigint");
  return mayBeNaN ? `(${a} === ${b} || (${a} !== ${a} && ${b} !== ${b}))` : `${a} === ${b}`;
}
