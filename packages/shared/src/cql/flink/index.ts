import { nodesOf } from "../algebra/walk.ts";
import { CqlError } from "../error.ts";
import { optimize } from "../optimizer/optimize.ts";
import { refuse } from "../refusal.ts";
import type { DeclaredSource, NamedQuery, Script } from "../script.ts";
import type { CqlDiagnostic } from "../types.ts";
import { rowNamesOf, TS } from "./rows.ts";
import { quoteName, quoteText } from "./sql-text.ts";
import { scanRows, sinkTable, sourceTable, type FlinkPlace } from "./tables.ts";
import { translate } from "./translate.ts";
import { aliased, Names, select, Views } from "./views.ts";

export { CSV_NULL as FLINK_CSV_NULL, type FlinkPlace } from "./tables.ts";

export interface FlinkOptions {
  readonly jobName: string;
  sourceOf(source: DeclaredSource): FlinkPlace;
  sinkOf(query: NamedQuery): FlinkPlace;
  /** The latest timestamp of the input, if that has an end. */
  readonly lastTs?: number | null;
  /** More of Flink's settings. */
  readonly settings?: Readonly<Record<string, string>>;
}

/** A job in Flink SQL. With any refusal, only `refusals` is complete. */
export interface FlinkJob {
  readonly settings: Readonly<Record<string, string>>;
  /** The sources that the queries read. */
  readonly sources: readonly DeclaredSource[];
  /** Tables and views, in the order in which they must be created. */
  readonly definitions: readonly string[];
  readonly inserts: readonly string[];
  /** The first reason for each query that Flink can't compute with the same meaning. */
  readonly refusals: readonly CqlDiagnostic[];
}

export function translateToFlink(script: Pick<Script, "sources" | "queries">, options: FlinkOptions): FlinkJob {
  const views = new Views(new Names([...script.sources, ...script.queries].map(({ name }) => name)));
  const refusals = new Map<string, CqlDiagnostic>();
  function attempt(work: () => string): string[] {
    try {
      return [work()];
    } catch (error) {
      if (!(error instanceof CqlError)) throw error;
      refusals.set(JSON.stringify(error.diagnostic), error.diagnostic);
      return [];
    }
  }
  // Flink shares subplans itself, and a window that is shared here would keep its queries' filters above it.
  const queries = script.queries.map((query) => optimize([query])[0]);
  const scanned = new Set(
    nodesOf(queries.map(({ plan }) => plan)).flatMap((node) => (node.kind === "scan" ? [node.name] : [])),
  );
  const sources = script.sources.filter(({ name }) => scanned.has(name));
  const sourceTables = sources.flatMap((source) => attempt(() => sourceTable(source, options.sourceOf(source))));
  const inserts = queries.flatMap((query) => attempt(() => insertOf(query, sources, views, options)));
  return {
    settings: {
      "pipeline.name": options.jobName,
      "execution.runtime-mode": "streaming",
      "table.local-time-zone": "UTC",
      ...options.settings,
    },
    sources,
    definitions: [...sourceTables, ...views.statements],
    inserts,
    refusals: [...refusals.values()],
  };
}

function insertOf(query: NamedQuery, sources: readonly DeclaredSource[], views: Views, options: FlinkOptions): string {
  const { name, plan, at } = query;
  views.query = name;
  const rows = translate(plan, {
    views,
    lastTs: options.lastTs ?? null,
    scan: (node) => scanRows(sources.find((source) => source.name === node.name) as DeclaredSource),
  });
  if (rows.timing.kind === "ended sessions") refuse("On Flink, the elements of sessions can only be aggregated", at);
  const items = plan.columns.map((column, index) =>
    aliased(rowNamesOf(rows).column(index, at).sql, quoteName(column.name)),
  );
  views.statements.push(sinkTable(name, query, options.sinkOf(query)));
  const time = plan.yields === "stream" ? [aliased(rows.ts ?? TS, TS)] : [];
  return `INSERT INTO ${quoteName(name)}\n${select([...items, ...time], rows)}`;
}

/** The job as a script for Flink's SQL client. */
export function formatFlinkJob({ settings, definitions, inserts }: FlinkJob): string {
  const sets = Object.entries(settings).map(([key, value]) => `SET ${quoteText(key)} = ${quoteText(value)};`);
  const statements = [...definitions, `EXECUTE STATEMENT SET BEGIN\n\n${[...inserts, "END"].join(";\n\n")}`];
  return `${sets.join("\n")}\n\n${statements.join(";\n\n")};\n`;
}
