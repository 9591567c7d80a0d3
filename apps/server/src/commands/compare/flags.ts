import type { Goal, PresetName } from "@millrace/shared";
import type { Assignments } from "../flag-values.ts";
import type { RunFlags } from "../run/flags/flags.ts";

export interface CompareFlags extends RunFlags {
  vary?: Assignments;
  sweep?: Assignments;
  rounds?: number;
  goal?: Goal;
  allowWrites?: boolean;
  preset?: PresetName;
  scale?: number;
  json?: boolean;
  csv?: boolean;
}
