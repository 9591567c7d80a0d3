import type { InferredSchema } from "@millrace/shared";
import { countOf, formatCount } from "@millrace/shared/counts";
import { Option, type Command } from "commander";
import { addFormatFlags, formatOptionsOf, type FormatFlags } from "./format-flags.ts";

interface InferFlags extends FormatFlags {
  language: keyof InferredSchema["starters"];
  json?: boolean;
}

const FORMAT_NAMES = {
  csv: "CSV",
  tsv: "TSV",
  jsonl: "JSON Lines",
  json: "JSON",
  influx: "line protocol",
  parquet: "Parquet",
};
const MAX_SHOWN_LENGTH = 30;

export function registerInfer(program: Command): void {
  const command = program
    .command("infer")
    .description("tell a file's columns, and print a job that reads it")
    .argument("<FILE>", "CSV, TSV, JSON, JSON Lines or line protocol, plain or gzipped, or Parquet")
    .addOption(new Option("--language <NAME>", "of the job").choices(["typescript", "cql"]).default("typescript"))
    .option("--json", "print all that was found as JSON instead");
  addFormatFlags(command).action(infer);
}

/** The job goes to standard output, so that it can be saved; what there is to say about it goes to standard error. */
async function infer(path: string, flags: InferFlags): Promise<void> {
  const { inferSchema } = await import("@millrace/engine");
  const schema = await inferSchema(path, { options: formatOptionsOf(flags) });
  if (flags.json) return console.log(JSON.stringify({ version: 1, ...schema }, null, 2));
  process.stderr.write(reportOf(path, schema));
  process.stdout.write(schema.starters[flags.language]);
}

function reportOf(path: string, schema: InferredSchema): string {
  const { format, columns, rows, records, rejected, timeColumn } = schema;
  const table = columns.map(({ name, type, note }, at) => [
    shown(name),
    type,
    shown(rows.find((row) => row[at] !== null)?.[at] ?? ""),
    [name === timeColumn ? "the time column" : null, note].filter(Boolean).join("; "),
  ]);
  const widths = [0, 1, 2].map((cell) => Math.max(...table.map((row) => row[cell].length)));
  const count = countOf(records, "record");
  return [
    `${path}: ${FORMAT_NAMES[format]}, ${schema.isWholeFile ? count : `the first ${count}`}`,
    ...table.map((row) => `  ${row.map((text, cell) => text.padEnd(widths[cell] ?? 0)).join("  ")}`.trimEnd()),
    ...(rejected > 0 ? [`A run would reject ${formatCount(rejected)} of these records.`] : []),
    ...schema.notes,
    ...schema.read.rejections
      .slice(0, 1)
      .map(({ line, cause }) => `Line ${line} is the first that a run would reject: ${cause}`),
    ...schema.ambiguities.map(
      ({ line, column, message }) => `${path}:${line}: column "${shown(column)}" is ambiguous. ${message}`,
    ),
    "",
  ]
    .map((line) => `${withoutControls(line)}\n`)
    .join("");
}

function shown(text: string): string {
  return text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}…` : text;
}

/** A terminal mustn't obey what stands in a file. */
function withoutControls(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}
