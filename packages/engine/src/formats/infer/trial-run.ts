import type { Ambiguity, RejectedRecord } from "@millrace/shared";
import { DATE_ORDERS, DECIMAL_MARKS } from "@millrace/shared/input-formats";
import { Conventions } from "../values/convention.ts";
import type { ObservedColumn } from "./observe.ts";
import type { Sample } from "./sample.ts";
import type { StreamDraft } from "./starters.ts";

export interface Trial {
  readonly records: number;
  readonly rejected: number;
  readonly firstRejected: RejectedRecord | null;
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
  let decoder = sample.decoder(target, conventions);
  let counts = await sample.decodeWith(decoder);
  if (!conventions.close()) counts = await sample.decodeWith((decoder = sample.decoder(target, conventions)));

  const settled = {
    records: counts.rows + counts.rejected,
    rejected: counts.rejected,
    firstRejected: counts.firstRejected,
    ambiguities: [],
  };
  const first = decoder.builder.firstAmbiguous;
  if (first === null) return settled;
  const place = stream.fields.findIndex(({ name }) => name === first.field);
  const { name: column, type } = stream.fields[place];
  const [option, choices] =
    type.kind === "timestamp" ? (["dateOrder", DATE_ORDERS] as const) : (["decimalMark", DECIMAL_MARKS] as const);
  if (stream.options[option] !== undefined) return settled;

  const line = first.line ?? 0;
  const [value = ""] = [...observed[place].values].findLast(([, from]) => from <= line) ?? [];
  const offered = choices.filter((choice) => choice !== "ymd" || first.cause.includes(choice));
  const rest = await trialRun(sample, { ...stream, options: { ...stream.options, [option]: choices[0] } }, observed);
  const ambiguity = { column, value, line, option, choices: offered, message: first.cause };
  return { ...rest, ambiguities: [ambiguity, ...rest.ambiguities] };
}
