import type { ExecutionSettings, Goal, JobDescription, Sweep, Variant } from "@millrace/shared";
import { DEFAULT_ROUNDS } from "@millrace/shared/comparison";
import type { ComparisonSpec, RunSetup, Upload } from "millrace/router";
import { startingForm, toSetup, type InputForm, type RunForm } from "../../run-dialog/run-form.ts";
import type { ExecutionForm } from "../../runs/execution-form.ts";
import { traitsOf } from "../../runs/job-traits.ts";
import { WIDEST_CHOICES } from "../setting-labels.ts";
import { kindsFor, type VariantKind } from "./variant-kinds.ts";

/** Enough to measure, and few enough for many runs. A call takes far longer than any other step. */
const SUGGESTED_EVENTS = { invoking: 1000, other: 100_000 };

export interface CompareForm {
  run: RunForm;
  kind: VariantKind;
  /** A lone value is compared with itself. Among versions, an empty one is the draft. */
  values: string[];
  sweep: Sweep | null;
  rounds: number | string;
  goal: Goal;
  allowWrites: boolean;
}

/** Only these give the same events each time. */
export function isRepeatable({ kind }: Pick<InputForm, "kind">): boolean {
  return kind === "none" || kind === "generator" || kind === "upload" || kind === "archive";
}

export interface FormBasis {
  description: JobDescription;
  defaults: ExecutionSettings;
  uploads: Upload[];
}

/** Starts from a run's choices and any winner applied since, with inputs that end soon and can be repeated. */
export function formFromRun(
  { description, defaults, uploads }: FormBasis,
  last?: RunSetup,
  applied?: Partial<ExecutionSettings>,
): CompareForm {
  const repeatable = Object.entries(last?.inputs ?? {}).filter(([, input]) => isRepeatable(input));
  const repeated = last && { ...last, inputs: Object.fromEntries(repeatable) };
  const run = startingForm(description, defaults, uploads, repeated, applied);
  const traits = traitsOf(description);
  for (const { name, generators } of description.streams) {
    const input = run.inputs[name];
    if (input.kind !== "generator") continue;
    const { events } = generators.find((generator) => generator.name === input.name)!;
    const suggested = SUGGESTED_EVENTS[traits.invokes ? "invoking" : "other"];
    run.inputs[name] = { ...input, events: Math.min(events, suggested), rate: "" };
  }
  const [kind] = kindsFor(traits);
  const design = { sweep: null, rounds: DEFAULT_ROUNDS, goal: "throughput", allowWrites: false } as const;
  return { run, kind, values: [...kind.suggested], ...design };
}

/** Starts from an earlier comparison. Its yes to writes is not carried over. */
export function formFromSpec(basis: FormBasis, spec: ComparisonSpec): CompareForm {
  const { description, defaults, uploads } = basis;
  const { variants, sweeps, rounds, goal } = spec;
  const valueOf = ({ name }: VariantKind, { settings, version }: Variant): string =>
    String((name === "version" ? version : settings[name]) ?? "");
  const kinds = kindsFor(traitsOf(description));
  const varied = kinds.find((kind) => variants.some((variant) => valueOf(kind, variant) !== ""));
  const kind = varied ?? kinds.at(-1)!;
  const values = variants.map((variant) => valueOf(kind, variant));
  return {
    run: startingForm(description, defaults, uploads, spec as Partial<RunSetup> as RunSetup),
    kind,
    values: kind.name === "version" ? values.slice(0, 2) : [...new Set(values)],
    sweep: sweeps[0] ?? null,
    rounds,
    goal,
    allowWrites: false,
  };
}

/** The settings that the form decides itself, so that each variant's own ones apply. A queue needs calls to overlap. */
export function impliedSettings({ name }: VariantKind): Partial<ExecutionForm> {
  if (name === "scheme" || name === "reorderQueue") return { scheme: WIDEST_CHOICES.scheme };
  return name === "scheduler" ? { scheduler: WIDEST_CHOICES.scheduler } : {};
}

function variantsOf({ kind: { name, choices }, values }: CompareForm, draftVersion: number): Variant[] {
  return (values.length === 1 ? [...values, ...values] : values).map((value) => {
    if (name === "version") return { settings: {}, version: value === "" ? draftVersion : Number(value) };
    return { settings: { [name]: choices ? value : Number(value) } };
  });
}

/** What the user must still do, if anything. The server checks the rest. */
export function missingStep(form: CompareForm, { streams }: JobDescription): string | undefined {
  const { kind, values, sweep } = form;
  const notNumber = kind.choices ? undefined : values.find((value) => !/^\d*$/.test(value));
  if (values.length === 0) return "Choose at least one variant.";
  if (notNumber !== undefined) return `“${notNumber}” is not a whole number.`;
  if (streams.length > 0 && streams.every(({ name }) => form.run.inputs[name].kind === "none"))
    return "Choose an input for at least one stream.";
  return sweep?.values.length === 0 ? "Give the values to sweep." : undefined;
}

export function toSpec(form: CompareForm, description: JobDescription, draftVersion: number): ComparisonSpec {
  const { run, kind, sweep, goal } = form;
  const execution = { ...run.execution, ...impliedSettings(kind) };
  const { params, inputs, settings, database, slackMs } = toSetup({ ...run, execution }, traitsOf(description));
  return {
    ...{ params, inputs, settings, database, slackMs },
    variants: variantsOf(form, draftVersion),
    sweeps: sweep ? [sweep] : [],
    rounds: Number(form.rounds),
    goal,
    allowWrites: form.allowWrites,
  };
}
