import { deserialize, serialize } from "node:v8";
import type { StampedRows } from "../../columns/batch.ts";
import type { Column } from "../../columns/rows.ts";
import { encodeValue, readValue } from "../../columns/value-codec.ts";
import { InputError } from "../../errors.ts";
import type { GroupPlan } from "../../plan/plan.ts";
import { extraColumns, type TransactionBatch } from "../transaction-batch.ts";
import type { RowImage } from "./before-images.ts";

const FORMAT = "millrace-retained-batch";
const FORMAT_VERSION = 1;

/** All that is needed, beside the job's code, to run one batch again. */
export interface RetainedBatch {
  readonly id: number;
  /** Index in the plan's groups. */
  readonly group: number;
  readonly maxOperations: number;
  readonly batch: TransactionBatch;
  /** By table of the group. */
  readonly images: readonly (readonly RowImage[])[];
}

/** Boxed values go through the value codec, which knows decimals. */
interface Stored {
  readonly format: string;
  readonly version: number;
  readonly id: number;
  readonly group: number;
  readonly maxOperations: number;
  readonly member: Int32Array;
  readonly row: Int32Array;
  readonly inputs: { length: number; columns: (Float64Array | Buffer)[]; time: Float64Array; order: Float64Array }[];
  readonly images: Buffer;
}

export function serializeBatch(
  { id, group, maxOperations, batch, images }: RetainedBatch,
  plan: GroupPlan,
): Uint8Array {
  const stored: Stored = {
    format: FORMAT,
    version: FORMAT_VERSION,
    id,
    group,
    maxOperations,
    member: batch.member.subarray(0, batch.length),
    row: batch.row.subarray(0, batch.length),
    inputs: batch.inputs.map(({ length, columns, time, order }, m) => ({
      length,
      columns: columns
        .slice(0, extraColumns(plan.members[m]).shared)
        .map((column) =>
          column instanceof Float64Array ? column.subarray(0, length) : encodeValue(column.slice(0, length)),
        ),
      time: time.subarray(0, length),
      order: order.subarray(0, length),
    })),
    images: encodeValue(images.map((rows) => rows.map(({ key, row, past }) => [key, row, past]))),
  };
  return serialize(stored);
}

export function deserializeBatch(bytes: Uint8Array): RetainedBatch {
  const { id, group, maxOperations, member, row, inputs, images } = readStored(bytes);
  const toColumn = (column: Float64Array | Buffer): Column =>
    column instanceof Float64Array ? column : (readValue(column, 0) as unknown[]);
  const toRows = ({ columns, ...stamps }: Stored["inputs"][number]): StampedRows => ({
    ...stamps,
    columns: columns.map(toColumn),
    arrivedMs: new Float64Array(stamps.length),
  });
  const tables = readValue(images, 0) as [RowImage["key"], RowImage["row"], RowImage["past"]][][];
  return {
    id,
    group,
    maxOperations,
    batch: { length: member.length, member, row, inputs: inputs.map(toRows) },
    images: tables.map((rows) => rows.map(([key, row, past]) => ({ key, row, past }))),
  };
}

function readStored(bytes: Uint8Array): Stored {
  let stored: Partial<Stored> | null;
  try {
    stored = deserialize(bytes) as Partial<Stored> | null;
  } catch {
    stored = null;
  }
  if (stored?.format !== FORMAT) throw new InputError("This is not a retained batch, or it is damaged");
  if (stored.version === FORMAT_VERSION) return stored as Stored;
  throw new InputError(
    `This batch was stored in format ${stored.version}, and this release reads ${FORMAT_VERSION}: upgrade Millrace`,
  );
}
