import type { ExecutionSettings } from "@millrace/shared";
import { DEFAULT_INVOCATION_SETTINGS } from "@millrace/shared/invocation";
import { DEFAULT_QUERY_SETTINGS, SCHEDULERS } from "@millrace/shared/schedulers";
import { REORDER_QUEUES, SCHEMES } from "@millrace/shared/schemes";
import { GRAPH_STRATEGIES } from "@millrace/shared/strategies";
import type { JobTraits } from "./job-traits.ts";

/** Execution settings while they are typed: an empty number is a string. */
export type ExecutionForm = Record<keyof ExecutionSettings, number | string>;

export interface SettingField {
  name: keyof ExecutionSettings;
  label: string;
  hint: string;
  /** Without them, it is a number. */
  choices?: readonly string[] | { group: string; items: string[] }[];
  isFractional?: boolean;
}

const STRATEGY_GROUPS = [
  { group: "Chosen for each batch", items: ["adaptive"] },
  { group: "Graph: exploration / unit / aborts", items: [...GRAPH_STRATEGIES] },
  { group: "Baselines", items: ["serial", "tstream", "sstore"] },
];

const TRANSACTION_FIELDS: SettingField[] = [
  { name: "strategy", label: "Strategy", hint: "How a batch's transactions are scheduled", choices: STRATEGY_GROUPS },
  { name: "threads", label: "Threads", hint: "All computing threads, the coordinating one included" },
];

const BATCH_SIZE: SettingField = { name: "batchSize", label: "Batch size", hint: "The most events in one batch" };

const SCHEME: SettingField = {
  name: "scheme",
  label: "Scheme",
  hint: "stsi makes one call at a time. opatsi overlaps calls and keeps their order, and atsi does not keep it",
  choices: SCHEMES,
};

const OVERLAP_FIELDS: SettingField[] = [
  { name: "maxInFlight", label: "Most calls in flight", hint: "For each invoke operator" },
  { name: "maxQueued", label: "Most calls queued", hint: "Behind an operator's oldest unanswered call" },
];

const REORDER_QUEUE: SettingField = {
  name: "reorderQueue",
  label: "Reorder queue",
  hint: "Where results wait for earlier ones",
  choices: REORDER_QUEUES,
};

const FAILURE_FIELDS: SettingField[] = [
  { name: "callTimeoutMs", label: "Call time-out (ms)", hint: "For each attempt" },
  { name: "retries", label: "Retries", hint: "Further attempts after an error that may pass" },
];

const QUERY_FIELDS: SettingField[] = [
  {
    name: "scheduler",
    label: "Operator scheduler",
    hint: "Chooses which query operator runs next",
    choices: SCHEDULERS,
  },
  {
    name: "quantumMs",
    label: "Quantum (ms)",
    hint: "How long an operator may run before the next choice",
    isFractional: true,
  },
  { name: "queueRows", label: "Most rows in a queue", hint: "Past this, the operator that fills it is held back" },
];

const LATENCY_BOUND: SettingField = {
  name: "latencyBoundMs",
  label: "Latency bound (ms)",
  hint: "How long a row may take from its arrival to the output",
};

export function executionForm(settings: ExecutionSettings): ExecutionForm {
  return { ...DEFAULT_INVOCATION_SETTINGS, ...DEFAULT_QUERY_SETTINGS, ...settings };
}

/** The settings that make a difference to this job under the choices so far, in a group for each kind of operator. */
export function fieldsFor({ scheme, scheduler }: ExecutionForm, traits: JobTraits): SettingField[][] {
  const overlap = scheme === "stsi" ? [] : [...OVERLAP_FIELDS, ...(scheme === "atsi" ? [] : [REORDER_QUEUE])];
  const groups = [
    traits.transacts && [...TRANSACTION_FIELDS, BATCH_SIZE],
    traits.queries && [...QUERY_FIELDS, ...(scheduler === "chain-flush" ? [LATENCY_BOUND] : [])],
    traits.invokes && [SCHEME, ...overlap, ...FAILURE_FIELDS],
  ].filter((group) => group !== false);
  return traits.transacts ? groups : [...groups.slice(0, -1), [...(groups.at(-1) ?? []), BATCH_SIZE]];
}

/** The server checks the ranges, and its message names the setting. */
export function toSettings(form: ExecutionForm, traits: JobTraits): Partial<ExecutionSettings> {
  const fields = fieldsFor(form, traits).flat();
  return Object.fromEntries(fields.map(({ name, choices }) => [name, choices ? form[name] : Number(form[name])]));
}
