import type { JobDescription } from "@millrace/shared";
import { PREVIEW_LIMITS } from "@millrace/shared/preview";
import type { RunDetail, SampleBinding } from "millrace/router";

/** What a preview runs on. */
export interface Sample {
  events: number;
  params: Record<string, string>;
  /** By stream or table. Null stands for its first generator, or for nothing if it has none. */
  inputs: Record<string, SampleBinding | null>;
}

/** What the user has chosen, and for the rest what the last run had, as far as that can be sampled. */
export function sampleOf(chosen: Partial<Sample>, lastRun: Pick<RunDetail, "setup" | "uploads"> | undefined): Sample {
  const inherited = Object.entries(lastRun?.setup.inputs ?? {}).filter(
    ([, input]) =>
      input.kind === "generator" ||
      (input.kind === "upload" && lastRun?.uploads.some(({ id }) => id === input.uploadId)),
  ) as [string, SampleBinding][];
  return {
    events: chosen.events ?? PREVIEW_LIMITS.defaultEvents,
    params: { ...lastRun?.setup.params, ...chosen.params },
    inputs: { ...Object.fromEntries(inherited), ...chosen.inputs },
  };
}

/** Leaves out what the draft no longer declares, and parameters that are blank, which take their defaults. */
export function requestOf(
  { events, params, inputs }: Sample,
  description: JobDescription | null,
): { events: number; params: Record<string, string>; inputs: Record<string, SampleBinding> } {
  const isIn = (declared: { name: string }[] | null, name: string): boolean =>
    declared?.some((each) => each.name.toLowerCase() === name.toLowerCase()) ?? true;
  const fed = description && [...description.streams, ...description.tables];
  return {
    events,
    params: Object.fromEntries(
      Object.entries(params).filter(([name, text]) => text !== "" && isIn(description?.params ?? null, name)),
    ),
    inputs: Object.fromEntries(
      Object.entries(inputs).flatMap(([name, input]) => (input && isIn(fed, name) ? [[name, input]] : [])),
    ),
  };
}
