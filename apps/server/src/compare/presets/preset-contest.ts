import { compileJob, type CompiledJob } from "@millrace/engine";
import { DEFAULT_ROUNDS, REORDER_QUEUES } from "@millrace/shared";
import type { ExecutionSettings, PresetName } from "@millrace/shared";
import { SLEEPERS } from "../../bench/invocation/sleepers.ts";
import { PHASES } from "../../bench/ledger-workload.ts";
import { compileExample, scaled } from "../../bench/workload.ts";
import type { Contest } from "../contest.ts";
import { contestOf } from "../plan-contest.ts";
import { nameVariants, type ComparisonPlan } from "../plan.ts";
import type { PresetRequest } from "../protocol.ts";
import { bursts } from "./bursts.ts";
import { strategies } from "./strategies.ts";

type Preset = (scale: number, rounds?: number) => Promise<Contest>;

function contestOn(
  job: CompiledJob,
  settings: readonly Partial<ExecutionSettings>[],
  design: Pick<ComparisonPlan, "rounds" | "sweeps" | "options">,
): Contest {
  const variants = nameVariants(settings.map((each) => ({ settings: each }))).map((named) => ({ ...named, job }));
  return contestOf({ ...design, variants, goal: "throughput", allowWrites: false });
}

/** Without any work in its functions, the ledger has nothing that a second thread could take over. */
const PHASES_WORK = "2000";
const PHASES_BATCH_SIZE = 1024;

const phases: Preset = async (scale, rounds = DEFAULT_ROUNDS) => {
  const perPhase = scaled(21 * PHASES_BATCH_SIZE, scale);
  const events = { kind: "generator", name: "dynamic", events: PHASES.length * perPhase } as const;
  const contest = contestOn(
    await compileExample("ledger"),
    [{ strategy: "adaptive" }, { strategy: "tstream" }, { strategy: "sstore" }],
    {
      rounds,
      sweeps: [],
      options: { inputs: { events }, params: { work: PHASES_WORK }, settings: { batchSize: PHASES_BATCH_SIZE } },
    },
  );
  return { ...contest, phases: PHASES.map((name, at) => ({ name, transactions: (at + 1) * perPhase })) };
};

const schemes: Preset = async (scale, rounds = DEFAULT_ROUNDS) =>
  contestOn(await compileExample("enrich"), [{ scheme: "stsi" }, { scheme: "atsi" }, { scheme: "opatsi" }], {
    rounds,
    sweeps: [{ kind: "input", name: "interval", values: ["0", "2", "4", "6", "8"] }],
    options: { inputs: { lookups: { kind: "generator", events: 1 + scaled(49, scale) } }, roundTripMs: 5 },
  });

const queues: Preset = async (scale, rounds = DEFAULT_ROUNDS) => {
  // The paper goes on to 20,000, but the time of `list-head` grows with the square of N.
  const sizes = [100, 1000, 3000, 10_000].map((size) => 1 + scaled(size - 1, scale));
  const most = Math.max(...sizes);
  return contestOn(
    await compileJob({ source: SLEEPERS, fileName: "sleepers.ts" }),
    REORDER_QUEUES.map((reorderQueue) => ({ reorderQueue })),
    {
      rounds,
      sweeps: [{ kind: "input", name: "events", values: sizes.map(String) }],
      options: { settings: { scheme: "opatsi", maxInFlight: most, maxQueued: most, callTimeoutMs: 600_000 } },
    },
  );
};

const CONTESTS: Record<PresetName, Preset> = { phases, strategies, schemes, queues, bursts };

export function presetContest({ preset, scale = 1, rounds }: PresetRequest): Promise<Contest> {
  return CONTESTS[preset](scale, rounds);
}
