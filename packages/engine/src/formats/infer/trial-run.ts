import type { Ambiguity, ReadRecords, RejectedRecord } from "@millrace/shared";
import { DATE_ORDERS, DECIMAL_MARKS } from "@millrace/shared/input-formats";
import type { Target } from "../request.ts";
import { Conventions } from "../values/convention.ts";
import { addRecords, noRecords } from "./first-records.ts";
import type { ObservedColumn } from "./observe.ts";
import type { Sample } from "./sample.ts";
import type { StreamDraft } from "./starters.ts";

export interface Trial {
  readonly records: number;
  readonly rejected: number;
  readonly read: ReadRecords;
  readonly ambiguities: Ambiguity[];
}

/** Reads the sample as a run would. Each ambiguity is settled for the moment, so that the next one shows. */
export async function trialRun(
  sample: Sample,
  stream: StreamDraft,
  observed: readonly ObservedColumn[],
): Promise<Trial> {
  const target = sample.target(stream.fields, stream.options, stream.timeField);
  const conventions = new Conventions(target.options);
  let pass = await readOnce(sample, target, conventions);
  if (!conventions.close()) pass = await readOnce(sample, target, conventions);
  const { firstAmbiguous: first, ...counts } = pass;

  const settled = { ...counts, ambiguities: [] };
  if (first === null) return settled;
  const { name: column, type } = stream.fields.find(({ name }) => name === first.field)!;
  const [option, choices] =
    type.kind === "timestamp" ? (["dateOrder", DATE_ORDERS] as const) : (["decimalMark", DECIMAL_MARKS] as const);
  if (stream.options[option] !== undefined) return settled;

  const line = first.line ?? 0;
  const [value = ""] =
    [...observed.find(({ name }) => name === column)!.values].findLast(([, from]) => from <= line) ?? [];
  const offered = choices.filter((choice) => choice !== "ymd" || first.cause.includes(choice));
  const rest = await trialRun(sample, { ...stream, options: { ...stream.options, [option]: choices[0] } }, observed);
  const ambiguity = { column, value, line, option, choices: offered, message: first.cause };
  return { ...rest, ambiguities: [ambiguity, ...rest.ambiguities] };
}

async function readOnce(
  sample: Sample,
  target: Target,
  conventions: Conventions,
): Promise<Omit<Trial, "ambiguities"> & { firstAmbiguous: RejectedRecord | null }> {
  const decoder = sample.decoder(target, conventions);
  const read = noRecords();
  const { rows, rejected } = await sample.decodeWith(decoder, (chunk) => addRecords(read, target.fields, chunk));
  return { records: rows + rejected, rejected, read, firstAmbiguous: decoder.builder.firstAmbiguous };
}
