import { refuse } from "../refusal.ts";
import type { Name, Syntax, SyntaxOf } from "../syntax/tree.ts";
import type { Span } from "../types.ts";
import { matching, refuseUnknown, sameName } from "./names.ts";

/** A column as a Select can name it. */
export interface Field {
  readonly name: string;
  readonly table: string | null;
  readonly column: number;
  /** One of the two that Using merged. */
  readonly needsTable: boolean;
}

export interface Table {
  readonly name: string | null;
  /** The column with its elements' timestamps, if it is a stream and the Select asks for them. */
  readonly timeColumn: number | null;
  /** The field of its `TIMESTAMP BY`. */
  readonly timeField: string | null;
}

/** The names that a From clause brings into scope. */
export interface Fields {
  readonly fields: readonly Field[];
  readonly tables: readonly Table[];
}

/** A column's name, or `Ts(stream)`. */
export type Reference = SyntaxOf<"name" | "call">;

export function isTimeCall(syntax: Syntax): syntax is SyntaxOf<"call"> {
  return syntax.kind === "call" && sameName(syntax.name.text, "ts");
}

function namesOfTables({ tables }: Fields): string[] {
  return tables.flatMap(({ name }) => name ?? []);
}

function findTable({ tables }: Fields, name: Name): Table | undefined {
  return matching(name, tables, (table) => table.name)[0];
}

/** What `*` or `table.*` stands for. */
export function fieldsOf(scope: Fields, table: Name | null): Field[] {
  if (table === null) return scope.fields.filter(({ needsTable }) => !needsTable);
  const found = findTable(scope, table) ?? refuseUnknown("stream or table in From", table, namesOfTables(scope));
  return scope.fields.filter((field) => field.table === found.name);
}

export function findField(scope: Fields, table: Name | null, name: Name): Field | null {
  if (table && !findTable(scope, table)) return null;
  const candidates = fieldsOf(scope, table);
  const found = candidates.filter((field) =>
    name.isQuoted ? field.name === name.text : sameName(field.name, name.text),
  );
  // Spelling tells two columns of one table apart, but not two tables.
  const best =
    new Set(found.map((field) => field.table)).size > 1 ? found : matching(name, found, (field) => field.name);
  if (best.length > 1) {
    const choices = [...new Set(best.flatMap((field) => (field.table === null ? [] : `${field.table}.${field.name}`)))];
    const suggestion = choices.length > 1 ? `Write ${choices.join(" or ")}.` : "Give each a name of its own with As.";
    refuse(`More than one column is called ${name.text}`, name.at, suggestion);
  }
  if (table && best.length === 0) refuseField(scope, table, name);
  return best[0] ?? null;
}

function refuseField(scope: Fields, table: Name | null, name: Name): never {
  const names = fieldsOf(scope, table).map((field) => field.name);
  const timed = (table ? [findTable(scope, table)!] : scope.tables).find(({ timeField }) =>
    sameName(timeField ?? "", name.text),
  );
  const hint = timed ? `For the timestamp write Ts(${timed.name}), or add ${name.text} to the declared columns.` : null;
  refuseUnknown(
    table ? `column of ${table.text}` : "column",
    name,
    names,
    hint ?? (name.isQuoted ? quotedHint(name, names) : null),
  );
}

function quotedHint(name: Name, names: readonly string[]): string {
  const known = names.find((other) => sameName(other, name.text));
  return known ? `Did you mean "${known}"?` : `Double quotes are for names. For a text, write '${name.text}'.`;
}

function streamOf({ args, at }: SyntaxOf<"call">): Name | null {
  const [stream] = args;
  if (args.length === 0) return null;
  return args.length === 1 && stream.kind === "name" && !stream.table ? stream.name : refuseTime(at);
}

function refuseTime(at: Span): never {
  refuse("Ts takes the name of a stream in From", at, "Write Ts(Bid), or with the stream's alias Ts(B).");
}

/** Null if the reference may be to an enclosing Select. */
export function findColumn(scope: Fields, reference: Reference): number | null {
  if (reference.kind === "name") return findField(scope, reference.table, reference.name)?.column ?? null;
  const stream = streamOf(reference);
  if (stream === null && scope.tables.length !== 1) refuseTime(reference.at);
  const table = stream ? findTable(scope, stream) : scope.tables[0];
  if (!table) return null;
  const suggestion = "Select Ts(…) where the stream itself is read, and pass it on as a column.";
  return (
    table.timeColumn ??
    refuse(`${table.name ?? "This"} is a relation, whose rows have no timestamp`, reference.at, suggestion)
  );
}

export function refuseReference(scope: Fields, reference: Reference): never {
  const table = reference.kind === "name" ? reference.table : streamOf(reference);
  if (table) refuseUnknown("stream or table in From", table, namesOfTables(scope));
  refuseField(scope, null, reference.name);
}
