import type { Rows, RunOptions } from "@millrace/engine";
import { DEFAULT_ROUNDS, STRATEGIES, type RunTotals, type Strategy, type Sweep } from "@millrace/shared";
import { availableParallelism } from "node:os";
import { startingAt } from "../../bench/ledger-workload.ts";
import { LiveRun } from "../../bench/live-run.ts";
import { compileExample, cut, generate, scaled, type Workload } from "../../bench/workload.ts";
import type { Contest, Entrant } from "../contest.ts";
import { LapRecorder } from "../lap-recorder.ts";
import { nameVariants } from "../plan.ts";

const SWEEPS: Sweep[] = [
  { kind: "generator", name: "skew", values: ["0", "0.6", "0.99"] },
  { kind: "generator", name: "aborts", values: ["0", "0.3", "0.9"] },
  { kind: "param", name: "work", values: ["0", "500", "5000"] },
];
/** A lap is one batch. A smaller one would mostly show how long a sleeping worker takes to wake. */
const LAP_EVENTS = 4096;
const KEYS = "2000";
/** Before a new run's first warm-up, so that its code is compiled. They come before the timestamp 0, and do no work. */
const PRELUDE_BATCHES = 4;

/** Starting a run for each of so many laps would take longer than the laps, so each strategy's run stays up. */
export async function strategies(scale: number, rounds = DEFAULT_ROUNDS): Promise<Contest> {
  const job = await compileExample("ledger");
  let runs: StandingRun[] = [];
  let workOfRuns: string | null = null;
  let nextTs = 0;
  return {
    ...{ job: "ledger", goal: "throughput", rounds, sweeps: SWEEPS, phases: [], warnings: [], repeatsInput: false },
    variants: nameVariants(STRATEGIES.map((strategy) => ({ settings: { strategy } }))),
    async enter(point) {
      const [{ kind, name }, value] = [SWEEPS[point.sweep ?? 0], point.value ?? "0"];
      const work = kind === "param" ? value : "0";
      const size = scaled(LAP_EVENTS, scale);
      const workload = { job, stream: "events", params: { work }, batchSize: size };
      if (work !== workOfRuns) {
        await Promise.all(runs.map(({ live }) => live.end()));
        const prelude = generate(workload, { events: PRELUDE_BATCHES * size, settings: { keys: KEYS } });
        runs = STRATEGIES.map((strategy) => new StandingRun(workload, strategy));
        for (const { live } of runs) await live.time(startingAt(prelude, -prelude.length));
        workOfRuns = work;
      }
      const settings = { keys: KEYS, ...(kind === "generator" && { [name]: value }) };
      const events = startingAt(generate(workload, { events: size * (rounds + 1), seed: 2, settings }), nextTs);
      nextTs += events.length;
      return runs.map((run) => run.enter(cut(events, size)));
    },
  };
}

/** A run whose laps are the next events of one stream. */
class StandingRun {
  readonly live: LiveRun;
  private listeners: Pick<RunOptions, "onOutput" | "onBatch"> = {};

  constructor(workload: Workload, strategy: Strategy) {
    this.live = new LiveRun(workload, strategy, availableParallelism(), strategy, {
      onOutput: (slices) => this.listeners.onOutput?.(slices),
      onBatch: (...measured) => this.listeners.onBatch?.(...measured),
    });
  }

  enter([warmUp, ...laps]: Rows[]): Entrant {
    return {
      isUnordered: false,
      warmUp: async (transcript) => {
        const totals = await this.lap(warmUp, { onOutput: (slices) => transcript.writeOutput(slices) });
        transcript.writeState(this.live.run.tables());
        return totals;
      },
      time: async () => {
        const recorder = new LapRecorder();
        return recorder.finish(await this.lap(laps.shift() as Rows, recorder.listeners));
      },
    };
  }

  private async lap(events: Rows, listeners: StandingRun["listeners"]): Promise<RunTotals> {
    const before = this.live.run.totals();
    this.listeners = listeners;
    const seconds = (await this.live.time(events)) / 1000;
    this.listeners = {};
    const totals = this.live.run.totals();
    for (const count of Object.keys(totals) as (keyof RunTotals)[]) totals[count] -= before[count];
    return { ...totals, seconds };
  }
}
