const UNKNOWN_COLUMN_TYPE = /^Property '(\w+)' does not exist on type '\{ int: ColumnType</;
const NOT_A_SCHEMA = /^Type '(?:string|string\[\])' is not assignable to type 'Readonly<Record<string, ColumnType</;

/** What other languages call the column types. */
const SYNONYMS: readonly [RegExp, string][] = [
  [/^(string|str|varchar|uuid)$/, "t.text"],
  [/^(number|integer|double|real|long)$/, "t.int or t.float"],
  [/^boolean$/, "t.bool"],
  [/^(date|time|datetime)$/, "t.timestamp"],
  [/^array$/, "t.list"],
  [/^(object|record|map|any)$/, "t.struct or t.json"],
];

/** TypeScript's message, in the job API's terms where its own would only print a long type. */
export function rewordTypeError(message: string): string {
  if (NOT_A_SCHEMA.test(message)) return "Columns and keys are declared with their types, as in { id: t.int }.";
  const name = UNKNOWN_COLUMN_TYPE.exec(message)?.[1];
  if (name === undefined || message.includes("Did you mean")) return message;
  const synonym = SYNONYMS.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1];
  return `There is no column type t.${name}.${synonym ? ` Did you mean ${synonym}?` : ""}`;
}
