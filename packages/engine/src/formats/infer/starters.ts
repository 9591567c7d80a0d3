// Names come from a file that anyone may have written, so they appear only within quotes, and never in a comment.
import { basename } from "node:path";
import type { ColumnDescription, FormatOptions, InferredSchema } from "@millrace/shared";
import { sqlTypeName } from "@millrace/shared/cql/functions/sql-type";
import { KEYWORDS } from "@millrace/shared/cql/syntax/keywords";
import { flagsOf } from "@millrace/shared/input-formats";
import { typeName, type Field, type TypeSpec } from "../../columns/field.ts";

const OUTPUT = "results";
const PLAIN_NAME = /^[A-Za-z_][A-Za-z0-9_]*$/;
const CQL_WORDS = new Set(KEYWORDS.map((word) => word.toLowerCase()));
const TAKEN_NAMES = new Set([...CQL_WORDS, OUTPUT]);

export interface StreamDraft {
  readonly name: string;
  readonly fields: readonly Field[];
  /** What the job calls each field. A file's columns are found by name, so a starter renames them after reading. */
  readonly names: readonly string[];
  readonly timeField: string | null;
  readonly options: FormatOptions;
}

/** A plain name that recalls the file's. */
export function streamNameOf(label: string): string {
  const words =
    basename(label)
      .split(".")[0]
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const name = words.join("_").slice(0, 40);
  return PLAIN_NAME.test(name) && !TAKEN_NAMES.has(name) ? name : "events";
}

export function streamColumnsOf({ fields, names }: StreamDraft): ColumnDescription[] {
  return fields.map(({ type }, at) => ({ name: names[at], type: typeName(type) }));
}

function isRenamed({ fields, names }: StreamDraft): boolean {
  return fields.some(({ name }, at) => name !== names[at]);
}

export function startersOf(stream: StreamDraft): InferredSchema["starters"] {
  return { typescript: typescriptOf(stream), cql: cqlOf(stream) };
}

function typescriptOf(stream: StreamDraft): string {
  const { name, fields, names, timeField } = stream;
  const key = (text: string): string => (PLAIN_NAME.test(text) ? text : JSON.stringify(text));
  const member = (text: string): string => (PLAIN_NAME.test(text) ? `.${text}` : `[${JSON.stringify(text)}]`);
  const declare = (constant: string, as: readonly string[]): string[] => [
    `const ${constant} = {`,
    ...fields.map(({ type }, at) => `  ${key(as[at])}: ${typescriptType(type)},`),
    "};",
    "",
  ];
  const inFile = fields.map((field) => field.name);
  const time = timeField === null ? "" : `, { time: ${JSON.stringify(timeField)} }`;
  const reading = isRenamed(stream)
    ? [
        `  const records = j.stream("${name}", FILE_COLUMNS${time});`,
        "  const events = records.map(COLUMNS, (record) => ({",
        ...names.map((each, at) => `    ${key(each)}: record${member(inFile[at])},`),
        "  }));",
      ]
    : [`  const events = j.stream("${name}", COLUMNS${time});`];
  return lines(
    `// ${commandOf("job.ts", stream)}`,
    'import { job, t } from "millrace";',
    "",
    ...(isRenamed(stream) ? declare("FILE_COLUMNS", inFile) : []),
    ...declare("COLUMNS", names),
    `export default job("${name}", (j) => {`,
    ...reading,
    `  events.output("${OUTPUT}");`,
    "});",
  );
}

function typescriptType(type: TypeSpec): string {
  const sizes = type.kind === "decimal" ? `(${type.precision}, ${type.scale})` : "";
  return `t.${type.kind}${sizes}${type.nullable ? ".nullable" : ""}`;
}

function cqlOf(stream: StreamDraft): string {
  const { name, fields, names, timeField } = stream;
  const selected = fields.map(
    ({ name }, at) => cqlName(name) + (name === names[at] ? "" : ` As ${cqlName(names[at])}`),
  );
  const columns = fields.map(({ name, type }) => {
    const sqlType = sqlTypeName(type as Parameters<typeof sqlTypeName>[0]);
    return `  ${cqlName(name)} ${sqlType}${type.nullable ? "" : " NOT NULL"}`;
  });
  return lines(
    `-- ${commandOf("job.cql", stream)}`,
    `CREATE STREAM ${name} (`,
    columns.join(",\n"),
    `)${timeField === null ? "" : ` TIMESTAMP BY ${cqlName(timeField)}`};`,
    "",
    `CREATE QUERY ${OUTPUT} AS`,
    `Select ${isRenamed(stream) ? selected.join(", ") : "*"} From ${name};`,
  );
}

function cqlName(name: string): string {
  return PLAIN_NAME.test(name) && !CQL_WORDS.has(name.toLowerCase()) ? name : `"${name.replaceAll('"', '""')}"`;
}

function commandOf(job: string, { name, options }: StreamDraft): string {
  const flags = flagsOf(options).map(([flag, value]) => `${flag} ${/^[\w.,][\w.,-]*$/.test(value) ? value : "NAME"}`);
  return ["millrace run", job, `--input ${name}=FILE`, ...flags].join(" ");
}

function lines(...texts: string[]): string {
  return `${texts.join("\n")}\n`;
}
