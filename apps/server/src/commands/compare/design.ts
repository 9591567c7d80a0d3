import { UsageError } from "@millrace/engine";
import { MAX_VARIANTS, SETTING_NAMES } from "@millrace/shared";
import type { ExecutionSettings, JobDescription, SettingName, Sweep } from "@millrace/shared";
import { settingInWords } from "../../compare/plan.ts";
import { parseSetting } from "../../compare/point-options.ts";
import type { Assignments } from "../flag-values.ts";
import { durationMs } from "../run/run-options.ts";

/** Every combination of the values of `--vary`. */
export function variedSettings(vary: Assignments = new Map()): Partial<ExecutionSettings>[] {
  let combinations: Partial<ExecutionSettings>[] = [{}];
  for (const [written, list] of vary) {
    const name = settingNamed(written);
    if (name === undefined) {
      const known = SETTING_NAMES.map(flagOf).join(", ");
      throw new UsageError(`--vary takes one of ${known}, and not "${written}". For a parameter, use --sweep`);
    }
    if (name in combinations[0]) throw new UsageError(`--vary ${flagOf(name)} is given twice`);
    const values = settingValues(name, list).map((value) => parseSetting(name, value));
    combinations = combinations.flatMap((earlier) => values.map((value) => ({ ...earlier, ...value })));
    if (combinations.length > MAX_VARIANTS)
      throw new UsageError(`A comparison may have at most ${MAX_VARIANTS} variants`);
  }
  return combinations;
}

/** The job's own names come first: its parameters, and then its generators' settings, which may be STREAM.SETTING. */
export function sweepOf(written: string, list: string, { params, streams }: JobDescription): Sweep {
  const values = list.split(",").map((value) => value.trim());
  if (params.some(({ name }) => name === written)) return { kind: "param", name: written, values };
  const ofGenerators = streams.flatMap((stream) =>
    stream.generators.flatMap(({ settings }) => settings.map(({ name }) => ({ stream: stream.name, name }))),
  );
  const found = ofGenerators.find(({ stream, name }) => written === name || written === `${stream}.${name}`);
  if (found) return { kind: "generator", name: found.name, values };
  if (written === "events" || written === "interval") return { kind: "input", name: written, values };
  const setting = settingNamed(written);
  if (setting) return { kind: "setting", name: setting, values: settingValues(setting, list) };
  const known = new Set([...params, ...ofGenerators].map(({ name }) => name).concat("events", "interval"));
  throw new UsageError(`--sweep takes a run setting or one of ${[...known].join(", ")}, and not "${written}"`);
}

function flagOf(name: SettingName): string {
  return settingInWords(name.replace(/Ms$/, "")).replaceAll(" ", "-");
}

function settingNamed(written: string): SettingName | undefined {
  return SETTING_NAMES.find((name) => written === name || written === flagOf(name));
}

/** A time may have a unit, as in its own flag. */
function settingValues(name: SettingName, list: string): string[] {
  const values = list.split(",").map((value) => value.trim());
  if (!name.endsWith("Ms")) return values;
  return values.map((value) => (/[a-z]$/i.test(value) ? String(durationMs(flagOf(name), value)) : value));
}
