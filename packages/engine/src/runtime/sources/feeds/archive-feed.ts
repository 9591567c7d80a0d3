import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROW_FIELD } from "../../../archive/pages.ts";
import { selectRows } from "../../../archive/view-sql.ts";
import { openArchiveView } from "../../../archive/view.ts";
import { quoteName } from "../../../duckdb/quote.ts";
import { InputError, UsageError } from "../../../errors.ts";
import { FieldNames } from "../../../formats/names.ts";
import { readRelation, type Relation } from "../../../formats/parquet/read-parquet.ts";
import { Relations } from "../../../formats/parquet/relation.ts";
import { streamTarget, type DecodedChunk, type ReadRequest } from "../../../formats/request.ts";
import { readingOf } from "../identify-file.ts";
import type { Feed } from "./feed.ts";
import type { ArchiveInput } from "./input.ts";

const MEMORY_LIMIT = "256MB";

/** Which rows a replay has. As JSON it is the input's identity, and so a stored format. */
interface Extent {
  readonly range: string;
  /** Rows from this number on came after the replay began. */
  readonly upToRow: number;
  readonly rowCount: number;
  /** Tells the rows from others of the same count. */
  readonly checksum: string;
}

/** A time range of an archive, as it was when the run first started. It is read like a file. */
export function archiveFeed(input: ArchiveInput, stream: Omit<ReadRequest, "label">): Feed {
  const { folder, fromTs = -Infinity, toTs = Infinity } = input;
  if (!(fromTs < toTs)) throw new UsageError(`The range to replay into "${stream.input}" must start before it ends`);
  const request = { ...stream, label: `the archive ${input.label ?? folder}` };
  const range = `${fromTs} to ${toTs}`;
  let known: Extent | undefined;

  async function open(upToRow?: number): Promise<{ relation: Relation; extent: Extent; close(): Promise<void> }> {
    const view = await openArchiveView(folder, { upToRow });
    let relations: Relations | undefined;
    const close = (): Promise<void> => (relations?.close(), view.release());
    try {
      const spill = join(tmpdir(), `millrace-sort-${randomUUID()}`);
      relations = await Relations.open(request.label, { memory_limit: MEMORY_LIMIT, temp_directory: spill });
      const rows = await selectRows(relations.connection, view, "cached", { fromTs, toTs, withRowNumbers: true });
      const [time, number] = [quoteName(view.timeColumn), ROW_FIELD.name];
      const [[count, last, sum]] = await relations.rows(
        `SELECT count(*), max(${number}), sum(${number} + epoch_ms(${time})) FROM (${rows})`,
      );
      const extent = {
        range,
        upToRow: upToRow ?? Number(last ?? -1) + 1,
        rowCount: Number(count),
        checksum: String(sum),
      };
      const { timeField } = request;
      const lacksTime =
        timeField !== null && new FieldNames(view.fields.map(({ name }) => name)).indexOf(timeField) < 0;
      const columns = `*${lacksTime ? `, ${time} AS ${quoteName(timeField)}` : ""}`;
      const from = `(SELECT ${columns} FROM (${rows})) ORDER BY ${time}, ${number}`;
      const sortedBy = lacksTime ? timeField : view.timeColumn;
      // A stream's column "row" would match the rows' numbers.
      const offered = (await relations.columnsOf(from)).filter(({ name }) => name !== number);
      return {
        relation: { relations, from, columns: offered, rowCount: extent.rowCount, sortedBy },
        extent,
        close,
      };
    } catch (error) {
      await close();
      throw error;
    }
  }

  return {
    kind: "file",
    label: request.label,
    async identify(before) {
      const earlier = before?.identity.startsWith('{"range":') ? (JSON.parse(before.identity) as Extent) : null;
      const { extent, close } = await open(earlier?.range === range ? earlier.upToRow : undefined);
      await close();
      return { identity: JSON.stringify((known = extent)), reading: readingOf(request) };
    },
    async *read(): AsyncGenerator<DecodedChunk> {
      const { relation, extent, close } = await open(known?.upToRow);
      try {
        if (known && known.checksum !== extent.checksum)
          throw new InputError(`Rows of ${request.label} have expired while their replay was starting`);
        yield* readRelation(relation, streamTarget(request));
      } finally {
        await close();
      }
    },
  };
}
