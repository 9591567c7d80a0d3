import type { SettingName } from "@millrace/shared";
import { SCHEDULERS } from "@millrace/shared/schedulers";
import { REORDER_QUEUES, SCHEMES } from "@millrace/shared/schemes";
import { STRATEGIES } from "@millrace/shared/strategies";
import type { JobTraits } from "../../runs/job-traits.ts";

/** What the variants of a comparison differ in. */
export interface VariantKind {
  name: SettingName | "version";
  label: string;
  /** The operators that a job must have for it to matter. */
  needs?: keyof JobTraits;
  /** Without them, its values are numbers. */
  choices?: readonly string[];
  suggested: readonly string[];
}

const VARIANT_KINDS: readonly VariantKind[] = [
  {
    name: "strategy",
    label: "Strategies",
    needs: "transacts",
    choices: STRATEGIES,
    suggested: ["adaptive", "serial", "tstream", "sstore"],
  },
  { name: "scheme", label: "Invocation schemes", needs: "invokes", choices: SCHEMES, suggested: ["stsi", "opatsi"] },
  {
    name: "reorderQueue",
    label: "Reorder queues",
    needs: "invokes",
    choices: REORDER_QUEUES,
    suggested: REORDER_QUEUES,
  },
  { name: "scheduler", label: "Operator schedulers", needs: "queries", choices: SCHEDULERS, suggested: SCHEDULERS },
  { name: "threads", label: "Threads", needs: "transacts", suggested: ["1", "2"] },
  { name: "batchSize", label: "Batch sizes", suggested: ["256", "2048", "16384"] },
  { name: "version", label: "Versions of the code", suggested: [] },
];

export function kindsFor(traits: JobTraits): VariantKind[] {
  return VARIANT_KINDS.filter(({ needs }) => needs === undefined || traits[needs]);
}
