import type { TableQuery } from "@millrace/shared";
import { Decimal } from "../../columns/decimal.ts";
import type { Field } from "../../columns/field.ts";
import { UsageError } from "../../errors.ts";
import { compareKeys, type KeyParts } from "../../state/keys.ts";
import { cellText } from "../../formats/output/cell-text.ts";

const SEPARATOR = ", ";

export interface Picked<Place> {
  /** The key, with each part in a form that `<` orders. */
  readonly order: KeyParts;
  readonly place: Place;
}

/** Finds one page of keys in a single pass over them in any order, and holds little more than that page. */
export class KeyPicker<Place> {
  total = 0;
  matches = 0;
  /** The matches on the far side of the cursor, with the one at it. */
  private passed = 0;
  private picked: Picked<Place>[] = [];
  private bound: KeyParts | null = null;
  private cursor: KeyParts | undefined;
  private readonly direction: 1 | -1;
  private readonly sought: string | null;

  constructor(
    private readonly keyFields: readonly Field[],
    private readonly query: TableQuery,
  ) {
    this.direction = query.isBackward ? -1 : 1;
    const search = query.search.trim();
    this.sought = search === "" ? null : SEPARATOR + search.toLowerCase().replace(/, */g, SEPARATOR);
  }

  offer(key: KeyParts, place: Place): void {
    const { direction, query } = this;
    this.total++;
    if (this.sought !== null && !this.textOf(key).includes(this.sought)) return;
    this.matches++;
    const order = key.some(isDecimal) ? key.map((part) => (isDecimal(part) ? part.units : part)) : key;
    if (query.cursor && direction * compareKeys(order, (this.cursor ??= revive(query.cursor, order))) <= 0) {
      this.passed++;
    } else if (this.bound === null || direction * compareKeys(order, this.bound) < 0) {
      if (this.picked.push({ order, place }) >= 2 * query.limit) this.bound = this.trim()[query.limit - 1].order;
    }
  }

  /** In key order. `offset` is how many matches come before it. */
  page(): { picked: Picked<Place>[]; offset: number } {
    const picked = this.trim();
    if (this.direction === 1) return { picked, offset: this.passed };
    return { picked: picked.toReversed(), offset: this.matches - this.passed - picked.length };
  }

  private trim(): Picked<Place>[] {
    this.picked.sort((a, b) => this.direction * compareKeys(a.order, b.order));
    return (this.picked = this.picked.slice(0, this.query.limit));
  }

  private textOf(key: KeyParts): string {
    let text = "";
    for (let at = 0; at < key.length; at++) {
      const field = this.keyFields[at];
      text += SEPARATOR + (field.type.kind === "timestamp" ? cellText(field, key[at]) : String(key[at]));
    }
    return text.toLowerCase().replace(/, */g, SEPARATOR);
  }
}

function isDecimal(part: unknown): part is Decimal {
  return part instanceof Decimal;
}

/** Gives a cursor's texts the types of a key's parts. */
function revive(cursor: readonly string[], like: KeyParts): KeyParts {
  const isSound =
    cursor.length === like.length && like.every((part, at) => typeof part !== "bigint" || /^-?\d+$/.test(cursor[at]));
  if (!isSound) throw new UsageError("This page's address doesn't fit the table's key. Open the table's first page");
  return cursor.map((text, at) => {
    const type = typeof like[at];
    if (type === "boolean") return text === "true";
    return type === "number" ? Number(text) : type === "bigint" ? BigInt(text) : text;
  });
}
