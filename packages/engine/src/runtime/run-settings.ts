import { availableParallelism } from "node:os";
import { executionSettingsSchema, type ExecutionSettings } from "@millrace/shared";
import { UsageError } from "../errors.ts";

export const DEFAULT_MAX_OPERATIONS = 100_000;

const DEFAULT_BATCH_SIZE = 10_240;

export function firstSettings(given?: Partial<ExecutionSettings>): ExecutionSettings {
  return changedSettings(
    { strategy: "adaptive", threads: availableParallelism(), batchSize: DEFAULT_BATCH_SIZE },
    given,
  );
}

export function changedSettings(
  current: ExecutionSettings,
  changes: Partial<ExecutionSettings> = {},
): ExecutionSettings {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const checked = executionSettingsSchema.safeParse({ ...current, ...Object.fromEntries(given) });
  if (!checked.success) throw new UsageError(`The ${checked.error.issues[0].message}`);
  return checked.data;
}
