import type { CompiledJob, RunOptions } from "@millrace/engine";
import type { ComparedVariant, ComparisonDesign, ExecutionSettings, Variant } from "@millrace/shared";

export interface PlannedVariant extends ComparedVariant {
  readonly job: CompiledJob;
}

/** What all runs of a comparison share. Sinks, archives and a data directory have no place in it. */
const SHARED_OPTIONS = [
  "params",
  "inputs",
  "settings",
  "slackMs",
  "fixedQueries",
  "maxOperations",
  "maxMemoryBytes",
  "databaseUrl",
  "roundTripMs",
  "roundTripJitterMs",
  "connections",
] as const satisfies (keyof RunOptions)[];

export type SharedOptions = Pick<RunOptions, (typeof SHARED_OPTIONS)[number]>;

export function sharedOptionsOf(options: RunOptions): SharedOptions {
  return Object.fromEntries(SHARED_OPTIONS.map((name) => [name, options[name]]));
}

/** A comparison as plain data, which can go to its process. */
export interface ComparisonPlan extends Omit<ComparisonDesign, "variants"> {
  readonly variants: readonly PlannedVariant[];
  readonly options: SharedOptions;
  readonly allowWrites: boolean;
}

/** Settings whose values speak for themselves. */
const NAMED = new Set(["strategy", "scheme", "reorderQueue", "scheduler"]);

/** `batchSize` as `batch size`. */
export function settingInWords(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

/** Labels variants by what they set. `file` names the code of a variant that has no version. */
export function nameVariants(variants: readonly (Variant & { file?: string })[]): ComparedVariant[] {
  const taken = new Set<string>();
  return variants.map(({ settings, version, file }) => {
    const given = Object.entries(settings).filter(([, value]) => value !== undefined);
    const parts: [label: string, value: string | number][] = given.map(([name, value]) => [
      settingLabel(name as keyof ExecutionSettings, value),
      value,
    ]);
    if (version !== undefined) parts.unshift([`version ${version}`, version]);
    if (file !== undefined) parts.unshift([file, file]);
    const stem = parts.map(([label]) => label).join(", ") || "as it is";
    let label = stem;
    for (let number = 2; taken.has(label); number++) label = `${stem} (${number})`;
    taken.add(label);
    return { label, value: parts.length === 1 ? parts[0][1] : label, settings, version: version ?? null };
  });
}

function settingLabel(name: keyof ExecutionSettings, value: string | number): string {
  if (name === "threads") return `${value} ${value === 1 ? "thread" : "threads"}`;
  return NAMED.has(name) ? String(value) : `${settingInWords(name)} ${value}`;
}
