import { ARCHIVE_DEFAULTS, type ArchiveSpec, type Downsampling } from "@millrace/shared";
import { t } from "../columns/column-type.ts";
import { typeName, type Field, type TypeSpec } from "../columns/field.ts";
import { duckTypeOf } from "../duckdb/types.ts";
import { UsageError } from "../errors.ts";
import { aggregateNames } from "./aggregates.ts";
import type { Manifest } from "./manifest.ts";
import { ROW_FIELD } from "./pages.ts";

/** Holds the time of rows that have no column for it. */
const STAMP_COLUMN = "_ts";

export interface ArchivedStream {
  readonly fields: readonly Field[];
  /** The column that its rows' times come from, if there is one. */
  readonly timeField: string | null;
}

/** The manifest under which a stream goes into an archive. Throws a UsageError if the two don't fit. */
export function manifestFor(spec: ArchiveSpec, stream: ArchivedStream, old: Manifest | null): Manifest {
  const refuse = (cause: string): never => {
    throw new UsageError(`Can't archive "${spec.stream}" in ${spec.folder}: ${cause}`);
  };
  const own = stream.fields.find(({ name, type }) => name === stream.timeField && isTime(type));
  const timeColumn = old?.timeColumn ?? own?.name ?? STAMP_COLUMN;
  const logFields = stream.fields.map(stored);
  if (own?.name !== timeColumn) logFields.push(stored({ name: timeColumn, type: t.timestamp.spec }));

  const fields = (old?.fields ?? logFields).map((field): Field => {
    const now = logFields.find(({ name }) => name === field.name)?.type;
    if (now && duckTypeOf(now) !== duckTypeOf(field.type)) {
      const types = `${typeName(field.type)} there, and ${typeName(now)} in the stream`;
      refuse(`the column "${field.name}" is ${types}. Give the column a new name, or use a new archive`);
    }
    return now && typeName(now) === typeName(field.type)
      ? field
      : widened(now?.kind === "bigint" ? { ...field, type: now } : field);
  });
  fields.push(...logFields.filter(({ name }) => !fields.some((field) => field.name === name)).map(widened));
  const twin = twinOf(logFields.map(({ name }) => name)) ?? twinOf([...fields, ROW_FIELD].map(({ name }) => name));
  if (twin !== undefined) {
    const rule = `Case doesn't count, "${timeColumn}" is each row's time and "${ROW_FIELD.name}" its number`;
    refuse(`two columns would be called "${twin}". ${rule}`);
  }

  const partitionMs = spec.partitionMs ?? old?.partitionMs ?? ARCHIVE_DEFAULTS.partitionMs;
  if (old && partitionMs !== old.partitionMs)
    refuse(`its partitions are ${old.partitionMs} ms long, which can't change. Leave the setting out`);

  const downsample = downsamplingOf(spec, fields, old);
  if (old?.aggregateFiles.length && JSON.stringify(downsample) !== JSON.stringify(old.downsample)) {
    const { everyMs, by } = old.downsample as Downsampling;
    refuse(`it has aggregates for every ${everyMs} ms by (${by.join(", ")}), which can't change`);
  }
  const keys = fields.map(({ name }) => name).filter((name) => name !== timeColumn);
  for (const key of downsample?.by ?? [])
    if (!keys.includes(key)) refuse(`"${key}" can't be a key for downsampling. The choice is: ${keys.join(", ")}`);
  const clash = downsample && twinOf(aggregateNames({ fields, timeColumn, downsample }));
  if (clash) refuse(`two columns of its aggregates would be called "${clash}"`);

  return {
    ...{ generation: 0, nextEntry: 0, nextRow: 0, nextFile: 0, latestTs: null, feeds: {} },
    ...{ files: [], aggregateFiles: [], ...old },
    ...{ fields, timeColumn, logFields, partitionMs, downsample },
    retentionMs: spec.retentionMs === undefined ? (old?.retentionMs ?? null) : spec.retentionMs,
  };
}

function downsamplingOf({ downsample }: ArchiveSpec, fields: Field[], old: Manifest | null): Downsampling | null {
  if (!downsample) return old?.downsample ?? null;
  const labels = fields.filter(({ type }) => type.kind === "text" || type.kind === "enum").map(({ name }) => name);
  return { everyMs: downsample.everyMs, by: downsample.by ?? old?.downsample?.by ?? labels };
}

function isTime({ kind, nullable }: TypeSpec): boolean {
  return kind === "timestamp" && !nullable;
}

/** Without defaults, which say nothing of rows that exist, and which JSON can't always hold. */
function stored({ name, type }: Field): Field {
  return { name, type: storedType(type) };
}

function storedType(type: TypeSpec): TypeSpec {
  const defaultValue = type.nullable ? null : undefined;
  if (type.kind === "list") return { ...type, defaultValue, element: storedType(type.element) };
  if (type.kind === "struct") return { ...type, defaultValue, fields: type.fields.map(stored) };
  return { ...type, defaultValue };
}

/** For a column that some rows lack, or that has had several types which are stored alike. */
function widened({ name, type }: Field): Field {
  const shape = type.kind === "enum" ? t.text.spec : type;
  return { name, type: { ...shape, nullable: true, defaultValue: null } };
}

function twinOf(names: readonly string[]): string | undefined {
  const folded = names.map((name) => name.toLowerCase());
  return names.find((_, at) => folded.indexOf(folded[at]) < at);
}
