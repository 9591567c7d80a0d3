import { hasWindowBounds, ROWTIME, TS, WINDOW_BOUNDS, type Column, type Rows } from "./rows.ts";
import { list, quoteName } from "./sql-text.ts";
import { whole } from "./term.ts";

const RESERVED = [TS, ROWTIME, ...WINDOW_BOUNDS, "window_time", "_rank", "_one", "_best"];

/** Gives each name that is taken, in any case, a number. */
export class Names {
  private readonly taken: Set<string>;

  constructor(taken: readonly string[]) {
    this.taken = new Set(taken.map((name) => name.toLowerCase()));
  }

  take(wanted: string): string {
    let name = wanted;
    for (let number = 2; this.taken.has(name.toLowerCase()); number++) name = `${wanted}_${number}`;
    this.taken.add(name.toLowerCase());
    return name;
  }
}

export function isReserved(name: string): boolean {
  return RESERVED.includes(name.toLowerCase());
}

/** The names under which a view has these columns. An aggregate's is its text, as in `Count(*)`. */
export function columnNames(columns: readonly { readonly name: string }[]): string[] {
  const names = new Names(RESERVED);
  return columns.map(({ name }) => {
    const plain = name.replace(/[^\p{L}\p{N}_]+/gu, "_").replace(/(?<=.)_$/, "");
    return quoteName(names.take(plain.slice(0, 40) || "value"));
  });
}

function isName(sql: string): boolean {
  return /^`[^`]*`$/.test(sql);
}

export function hasPlainColumns({ columns }: Rows): boolean {
  return columns.every(({ term }) => term === null || isName(term.sql));
}

export function aliased(sql: string, name: string): string {
  return sql === name || sql.endsWith(`.${name}`) ? sql : `${sql} AS ${name}`;
}

export function select(items: readonly string[], { from, where }: Pick<Rows, "from" | "where">, tail = ""): string {
  return `SELECT${list(items)}\nFROM ${from}${where.length > 0 ? `\nWHERE${list(where, " AND")}` : ""}${tail}`;
}

/** The steps of a job's queries, each a view that is named after the query that first needs it. */
export class Views {
  readonly statements: string[] = [];
  query = "";
  private readonly byText = new Map<string, string>();

  constructor(readonly names: Names) {}

  define(text: string): string {
    let name = this.byText.get(text);
    if (name !== undefined) return name;
    name = quoteName(this.names.take(`${this.query}_step`));
    this.byText.set(text, name);
    this.statements.push(`CREATE TEMPORARY VIEW ${name} AS\n${text}`);
    return name;
  }

  /** The same rows, as the plain columns of one table or view. */
  settle(rows: Rows): Rows {
    if (hasPlainColumns(rows) && isName(rows.from) && rows.where.length === 0 && (rows.ts ?? TS) === TS) return rows;
    return this.store(rows);
  }

  /** Makes a view of the rows. `extras` stand for the window's bounds and time attribute if these need spelling out. */
  store(rows: Rows, { extras = timeColumnsOf(rows), tail = "" } = {}): Rows {
    const names = columnNames(rows.columns);
    const own = rows.columns.flatMap(({ term }, at) => (term ? [aliased(term.sql, names[at])] : []));
    const items = [...own, ...(rows.ts === null ? [] : [aliased(rows.ts, TS)]), ...extras];
    return {
      ...rows,
      from: this.define(select(items.length > 0 ? items : ["1 AS _one"], rows, tail)),
      where: [],
      columns: rows.columns.map((column, at): Column => ({ ...column, term: column.term && whole(names[at]) })),
      ts: rows.ts === null ? null : TS,
    };
  }
}

export function timeColumnsOf(rows: Rows): string[] {
  return [...(rows.hasRowtime ? [ROWTIME] : []), ...(hasWindowBounds(rows) ? WINDOW_BOUNDS : [])];
}
