import { startRun, type CompiledJob, type RunOptions } from "@millrace/engine";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { Entrant } from "./contest.ts";
import { LapRecorder } from "./lap-recorder.ts";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc") as () => void;

/** Each lap is a whole run from empty state, with an embedded database of its own. */
export function freshRuns(job: CompiledJob, optionsOfLap: () => RunOptions): Entrant {
  const { settings, inputs = {} } = optionsOfLap();
  const rates = Object.values(inputs).map((input) => (input.kind === "generator" && input.rate) || 0);
  const rate = rates.reduce((sum, each) => sum + each, 0);
  return {
    isUnordered: settings?.scheme === "atsi",
    async warmUp(transcript) {
      const run = startRun(job, { ...optionsOfLap(), onOutput: (slices) => transcript.writeOutput(slices) });
      const totals = await run.finished;
      transcript.writeState(run.tables());
      return totals;
    },
    async time() {
      // No variant pays for the garbage of the one before it.
      collectGarbage();
      const recorder = new LapRecorder();
      const run = startRun(job, { ...optionsOfLap(), ...recorder.listeners });
      const [totals] = await Promise.all([run.finished, run.started.then(() => recorder.follow(run))]);
      return recorder.finish(totals, run.invocations().at(0), rate === 0 ? 0 : 1000 / rate);
    },
  };
}
