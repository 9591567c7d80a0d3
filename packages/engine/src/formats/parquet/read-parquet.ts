import { resolve } from "node:path";
import { quotePath } from "../../duckdb/quote.ts";
import { InputError } from "../../errors.ts";
import type { InputFile } from "../files/input-file.ts";
import { DEFAULT_SORT_MEMORY_BYTES, sortByTime } from "../files/sort-by-time.ts";
import type { DecodedChunk, Target } from "../request.ts";
import { isAmbiguousAsWhole } from "../row-builder.ts";
import { Conventions } from "../values/convention.ts";
import { isNumeric } from "../values/value-reader.ts";
import { startsAsParquet } from "./signature.ts";
import { matchColumns, RelationReader } from "./relation-reader.ts";
import { Relations, type RelationColumn } from "./relation.ts";

/** Rows that DuckDB can read, the same ones in the same order each time. */
export interface Relation {
  readonly relations: Relations;
  /** What follows FROM. */
  readonly from: string;
  readonly columns: readonly RelationColumn[];
  readonly rowCount: number;
  /** The column by which the rows are known to ascend. */
  readonly sortedBy?: string;
}

export async function isParquet(file: InputFile): Promise<boolean> {
  return file.sizeBytes !== null && startsAsParquet(await file.bytesAt(0, 5));
}

/** Close its `relations` afterwards. */
export async function openParquet(path: string, label: string): Promise<Relation> {
  const relations = await Relations.open(`the Parquet file ${label}`);
  // Without the option, a folder called a=b would add a column.
  const from = `read_parquet(${quotePath(resolve(path))}, hive_partitioning = false)`;
  try {
    const [[rowCount]] = await relations.rows(`SELECT count(*) FROM ${from}`);
    return { relations, from, columns: await relations.columnsOf(from), rowCount: Number(rowCount) };
  } catch (error) {
    relations.close();
    throw error;
  }
}

export async function* readParquet(path: string, target: Target): AsyncGenerator<DecodedChunk> {
  const relation = await openParquet(path, target.label);
  try {
    const { maxRecords = Infinity } = target.options;
    const head = { ...relation, from: `(SELECT * FROM ${relation.from} LIMIT ${maxRecords})`, rowCount: maxRecords };
    yield* readRelation(maxRecords < relation.rowCount ? head : relation, target);
  } finally {
    relation.relations.close();
  }
}

/** In time order; rows of equal time keep the relation's order. */
export async function* readRelation(relation: Relation, target: Target): AsyncGenerator<DecodedChunk> {
  const sources = matchColumns(target, relation.columns);
  const conventions = new Conventions(target.options);
  const inOrder = await scan(relation, target, sources, conventions);
  const chunks = new RelationReader(relation.relations, target, sources, conventions).read(
    relation.from,
    relation.rowCount,
  );
  if (inOrder) for await (const { chunk } of chunks) yield chunk;
  else yield* sortByTime(chunks, target, target.options.sortMemoryBytes ?? DEFAULT_SORT_MEMORY_BYTES);
}

/** Reads only the time, and the columns whose text or bare numbers may be ambiguous. Says whether they are in order. */
async function scan(
  relation: Relation,
  target: Target,
  sources: readonly (RelationColumn | undefined)[],
  conventions: Conventions,
): Promise<boolean> {
  const { relations, from, rowCount, sortedBy } = relation;
  const { fields, timeIndex } = target;
  const checksOrder = sources[timeIndex] !== undefined && sources[timeIndex].name !== sortedBy;
  const doubted = [...fields.keys()].filter((at) => mayBeAmbiguous(fields[at], sources[at]));
  const scanned = [...new Set(checksOrder ? [timeIndex, ...doubted] : doubted)];
  const part = { ...target, fields: scanned.map((at) => fields[at]) };
  const reader = new RelationReader(
    relations,
    part,
    scanned.map((at) => sources[at]),
    conventions,
  );
  let [inOrder, latest] = [true, -Infinity];
  for await (const { chunk } of scanned.length > 0 ? reader.read(from, rowCount) : []) {
    const times = chunk.rows.columns[0] as Float64Array;
    for (let row = 0; checksOrder && inOrder && row < chunk.rows.length; latest = times[row++])
      inOrder = times[row] >= latest;
  }
  // A late value can change the meaning of those before it. Once the votes are closed, nothing changes.
  if (!conventions.close()) return scan(relation, target, sources, conventions);
  const { ambiguous, firstAmbiguous: first } = reader;
  if (first === null || !isAmbiguousAsWhole(ambiguous, rowCount - ambiguous)) return inOrder;
  throw new InputError(`${first.file}:${first.line}: column "${first.field}" is ambiguous. ${first.cause}`);
}

function mayBeAmbiguous({ type }: Target["fields"][number], source: RelationColumn | undefined): boolean {
  if (!source || !isNumeric(type)) return false;
  const name = source.type.toString();
  return type.kind === "timestamp" ? !/^(TIMESTAMP|DATE)/.test(name) : name === "VARCHAR" || name === "BLOB";
}
