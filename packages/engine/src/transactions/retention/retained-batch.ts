import { deserialize, serialize } from "node:v8";
import type { StampedRows } from "../../columns/batch.ts";
import type { Column } from "../../columns/rows.ts";
import { InputError } from "../../errors.ts";
import type { GroupPlan } from "../../plan/plan.ts";
import { DedupeWindow, pageOf, type DedupePage, type FirstEvent } from "../dedupe.ts";
import { extraColumns, type TransactionBatch } from "../transaction-batch.ts";
import type { RowImage } from "./before-images.ts";
import { readImages, readValues, storeImages, storeValues } from "./stored-images.ts";
import type { StoredImages, StoredValues } from "./stored-images.ts";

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

interface Stored {
  readonly format: string;
  readonly version: number;
  readonly id: number;
  readonly group: number;
  readonly maxOperations: number;
  readonly member: Int32Array;
  readonly row: Int32Array;
  readonly inputs: StoredInput[];
  readonly images: StoredImages[];
}

interface StoredInput {
  readonly length: number;
  readonly columns: (Float64Array | StoredValues)[];
  readonly time: Float64Array;
  readonly order: Float64Array;
  /** With dedupe, each event's first event, whose outcome a duplicate repeats. */
  readonly firstEvents?: DedupePage;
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
          column instanceof Float64Array ? column.subarray(0, length) : storeValues(column.slice(0, length)),
        ),
      time: time.subarray(0, length),
      order: order.subarray(0, length),
      ...(plan.members[m].node?.dedupe && {
        firstEvents: pageOf(columns[extraColumns(plan.members[m]).firstEvent].slice(0, length) as FirstEvent[]),
      }),
    })),
    images: images.map(storeImages),
  };
  return serialize(stored);
}

export function deserializeBatch(bytes: Uint8Array): RetainedBatch {
  const { id, group, maxOperations, member, row, inputs, images } = readStored(bytes);
  const toColumn = (column: Float64Array | StoredValues): Column =>
    column instanceof Float64Array ? column : readValues(column);
  const toRows = ({ columns, firstEvents, ...stamps }: StoredInput): StampedRows => ({
    ...stamps,
    columns: [...columns.map(toColumn), ...(firstEvents ? [new DedupeWindow(0).relink(firstEvents)] : [])],
    arrivedMs: new Float64Array(stamps.length),
  });
  return {
    id,
    group,
    maxOperations,
    batch: { length: member.length, member, row, inputs: inputs.map(toRows) },
    images: images.map(readImages),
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
