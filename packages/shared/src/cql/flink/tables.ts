import type { NamedQuery, DeclaredSource } from "../script.ts";
import { refuse } from "../refusal.ts";
import type { Span } from "../types.ts";
import { ROWTIME, TS, type Rows } from "./rows.ts";
import { interval, quoteName, quoteText, typeName } from "./sql-text.ts";
import { whole } from "./term.ts";
import { isReserved } from "./views.ts";

/** A path that the cluster can reach, with CSV for a source and JSON Lines for a sink, or a Kafka topic of JSON messages. */
export type FlinkPlace =
  | { readonly kind: "files"; readonly url: string }
  | { readonly kind: "kafka"; readonly brokers: readonly string[]; readonly topic: string };

/** One tick lets every element of an instant in, and one more keeps a session open for an element at its gap. */
const WATERMARK_LAG_MS = 2;
/** Flink allows 256, and views are named after their queries. */
const MAX_NAME_LENGTH = 200;

/**
 * Flink's reader of JSON files miscounts its place after a restart, so that a second one repeats records. Its reader of
 * CSV doesn't, but takes this text for NULL even in quotes.
 */
export const CSV_NULL = "~null~";

function createTable(name: string, lines: readonly string[], options: Readonly<Record<string, string>>): string {
  const settings = Object.entries(options).map(([key, value]) => `'${key}' = ${quoteText(value)}`);
  return `CREATE TEMPORARY TABLE ${quoteName(name)} (\n  ${lines.join(",\n  ")}\n) WITH (\n  ${settings.join(",\n  ")}\n)`;
}

function refuseOddNames(named: readonly { readonly name: string }[], at: Span): void {
  if (named.some(({ name }) => name.trim() === "" || /[\n\r]/.test(name) || name.length > MAX_NAME_LENGTH))
    refuse(`On Flink, a name must be one line of 1 to ${MAX_NAME_LENGTH} characters`, at);
}

function connectorOf(place: FlinkPlace): Record<string, string> {
  if (place.kind === "files") return { connector: "filesystem", path: place.url };
  return { connector: "kafka", topic: place.topic, "properties.bootstrap.servers": place.brokers.join(",") };
}

/** The column that holds a stream's time as it is, if one does. */
function timeColumnOf({ time, columns }: DeclaredSource): number {
  if (time?.unitMs !== 1) return -1;
  const isTime = ({ name, type }: DeclaredSource["columns"][number]): boolean =>
    name.toLowerCase() === time.field.toLowerCase() && ["timestamp", "int", "bigint"].includes(type.kind);
  return columns.findIndex(isTime);
}

export function sourceTable(source: DeclaredSource, place: FlinkPlace): string {
  const { name, columns, time, yields, at } = source;
  const reserved = columns.find((column) => isReserved(column.name));
  if (reserved) refuse(`On Flink, a column can't be called ${reserved.name}`, at);
  refuseOddNames([source, ...columns], at);
  if (yields === "relation" && columns.every(({ type }) => type.kind === "json")) refuse("Flink has no JSON type", at);
  if (yields === "relation" && time)
    refuse(
      "A table with TIMESTAMP BY isn't translated to Flink",
      at,
      "Declare it as a stream, and read [Partition By key Rows 1].",
    );
  if (yields === "relation" && place.kind === "kafka") refuse("A fixed table can't be filled from a topic", at);
  const lines = columns
    .filter(({ type }) => type.kind !== "json")
    .map((column) => `${quoteName(column.name)} ${typeName(column.type)}`);
  const lagMs = WATERMARK_LAG_MS + (place.kind === "kafka" ? (time?.slackMs ?? 0) : 0);
  const times = [
    ...(place.kind === "files" ? [`${TS} BIGINT`] : [`${TS} AS ${liveTimeOf(source)}`]),
    `${ROWTIME} AS TO_TIMESTAMP_LTZ(${place.kind === "files" ? TS : liveTimeOf(source)}, 3)`,
    `WATERMARK FOR ${ROWTIME} AS ${ROWTIME} - ${interval(lagMs)}`,
  ];
  const options = {
    ...connectorOf(place),
    ...(place.kind === "kafka" && { "scan.startup.mode": "earliest-offset", format: "json" }),
    ...(place.kind === "files" && { format: "csv", "csv.null-literal": CSV_NULL }),
  };
  return createTable(name, yields === "stream" ? [...lines, ...times] : lines, options);
}

function liveTimeOf(source: DeclaredSource): string {
  const column = source.columns[timeColumnOf(source)] as DeclaredSource["columns"][number] | undefined;
  return column
    ? quoteName(column.name)
    : refuse("To read a topic, Flink needs TIMESTAMP BY a column of milliseconds", source.at);
}

export function scanRows(source: DeclaredSource): Rows {
  const clock = Symbol(source.name);
  const isStream = source.yields === "stream";
  return {
    from: quoteName(source.name),
    where: [],
    columns: source.columns.map(({ name, type }, index) => ({
      name,
      term: type.kind === "json" ? null : whole(quoteName(name)),
      timeOf: index === timeColumnOf(source) ? clock : undefined,
    })),
    timing: isStream ? { kind: "stream", isOrdered: true } : { kind: "fixed" },
    ts: isStream ? TS : null,
    hasRowtime: isStream,
    clocks: isStream ? [clock] : [],
  };
}

/** A stream's rows have their instant as `_ts`. A relation's changes are in Debezium's form. */
export function sinkTable(name: string, { plan, at }: NamedQuery, place: FlinkPlace): string {
  if (plan.columns.some((column) => column.name === TS)) refuse(`On Flink, a column can't be called ${TS}`, at);
  refuseOddNames([{ name }, ...plan.columns], at);
  const lines = plan.columns.map((column) => `${quoteName(column.name)} ${typeName(column.type)}`);
  const format = plan.yields === "stream" ? "json" : "debezium-json";
  const options = { ...connectorOf(place), format, [`${format}.encode.decimal-as-plain-number`]: "true" };
  return createTable(name, plan.yields === "stream" ? [...lines, `${TS} BIGINT`] : lines, options);
}
