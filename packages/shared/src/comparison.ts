import { z } from "zod";
import { DEFAULT_ROUNDS, GOALS, MAX_ROUNDS, MAX_SWEEP_VALUES, MAX_SWEEPS, MAX_VARIANTS } from "./comparison-names.ts";
import { executionSettingsSchema, type ExecutionSettings } from "./settings.ts";

export * from "./comparison-names.ts";

export type SettingName = keyof ExecutionSettings;
export const SETTING_NAMES = executionSettingsSchema.keyof().options;

const variantSchema = z.object({
  /** Laid over the comparison's own settings. */
  settings: executionSettingsSchema.partial().default({}),
  /** A saved version of the job's code. Default: the latest. */
  version: z.number().int().positive().optional(),
});
export type Variant = z.infer<typeof variantSchema>;

/** As a user types them. */
const values = z
  .array(z.string().max(200))
  .min(1, { error: "a sweep needs a value" })
  .max(MAX_SWEEP_VALUES, { error: `a sweep may have at most ${MAX_SWEEP_VALUES} values` });

const sweepSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("param"), name: z.string(), values }),
  /** A setting of every generator in use that has it. */
  z.object({ kind: z.literal("generator"), name: z.string(), values }),
  z.object({ kind: z.literal("setting"), name: z.enum(SETTING_NAMES), values }),
  /** Of the generators: how many events they make, or the milliseconds between two, where 0 is full speed. */
  z.object({ kind: z.literal("input"), name: z.enum(["events", "interval"]), values }),
]);
export type Sweep = z.infer<typeof sweepSchema>;

const ROUNDS = { error: `rounds must be a whole number from 1 to ${MAX_ROUNDS}` };

/** What is compared, whatever the job and its input. */
export const comparisonDesignSchema = z.object({
  /** The same one may be given twice, which shows the noise. */
  variants: z
    .array(variantSchema)
    .min(2, { error: "a comparison needs at least two variants" })
    .max(MAX_VARIANTS, { error: `a comparison may have at most ${MAX_VARIANTS} variants` }),
  /** Each is swept by itself, while all else stays as given. */
  sweeps: z
    .array(sweepSchema)
    .max(MAX_SWEEPS, { error: `a comparison may have at most ${MAX_SWEEPS} sweeps` })
    .default([]),
  /** Timed runs of each variant, after one that warms up. */
  rounds: z.number(ROUNDS).int(ROUNDS).min(1, ROUNDS).max(MAX_ROUNDS, ROUNDS).default(DEFAULT_ROUNDS),
  goal: z.enum(GOALS, { error: `goal must be one of ${GOALS.join(", ")}` }).default("throughput"),
});
export type ComparisonDesign = z.infer<typeof comparisonDesignSchema>;
