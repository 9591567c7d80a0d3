// A case is a job, its inputs, and the settings to run it under. A failing one is shrunk and written out.
import { SCHEDULERS } from "@millrace/shared";
import { replayedChoices, seededChoices } from "./choices.ts";
import { checkCase, csvOf } from "./compare.ts";
import { randomJob } from "./jobs.ts";
import { largeInputs, randomInputs, SOURCES } from "./sources.ts";

const SHRINK_MS = 10_000;
const LARGE_EVERY = 100;

function randomSchedule(choose) {
  return {
    scheduler: choose.pick(SCHEDULERS),
    batchSize: choose.pick([1, 1, 2, 3, 7, 1000]),
    queueRows: choose.pick([1, 2, 5, 1000]),
    quantumMs: choose.pick([0.01, 2]),
    trickle: choose.pick([0, 0, 1, 3]),
  };
}

export function randomCase(seed) {
  const isLarge = seed % LARGE_EVERY === 0;
  const choose = seededChoices(seed);
  // SQLite would take too long over many joins of large inputs.
  const maxItems = isLarge ? 2 : 5;
  const job = randomJob(choose, maxItems);
  const tape = [...choose.tape];
  const inputs = isLarge ? largeInputs(choose) : randomInputs(choose);
  return { job, tape, maxItems, inputs, schedules: [randomSchedule(choose)] };
}

const sizeOf = ({ job, inputs, schedules }) => job.source.length + [...Object.values(inputs), schedules].flat().length;

/** The simpler cases that come from changing place `at` of the tape or of the inputs. */
function* simplerAt(found, at) {
  const { tape, inputs } = found;
  yield { ...found, schedules: [] };
  const tapes = [...[64, 16, 8, 4, 2, 1].map((count) => tape.toSpliced(at, count)), tape.toSpliced(at, 1, 0)];
  for (const changed of [tape.slice(0, at), ...tapes]) {
    const choose = replayedChoices(changed);
    yield { ...found, job: randomJob(choose, found.maxItems), tape: choose.tape };
  }
  for (const [name, records] of Object.entries(inputs)) {
    for (const count of [Infinity, 1]) yield { ...found, inputs: { ...inputs, [name]: records.toSpliced(at, count) } };
  }
}

export async function shrink(failing, error, timeMs = SHRINK_MS) {
  const deadline = Date.now() + timeMs;
  let best = { ...failing, error };
  async function improveAt(at) {
    for (const candidate of simplerAt(best, at)) {
      if (sizeOf(candidate) >= sizeOf(best)) continue;
      const outcome = await checkCase(candidate).catch((thrown) => thrown);
      if (outcome?.name === error.name) return (best = { ...candidate, error: outcome });
    }
    return null;
  }
  for (let sizeBefore = Infinity; sizeOf(best) < sizeBefore;) {
    sizeBefore = sizeOf(best);
    for (let at = 0; at < Math.max(best.tape.length, 16) && Date.now() < deadline;) if (!(await improveAt(at))) at++;
  }
  return best;
}

export function describeFailure(seed, { job, inputs, error }) {
  const used = SOURCES.filter(({ name }) => inputs[name].length > 0);
  const files = used.map((source) => `${source.name}.csv\n${csvOf(source, inputs[source.name])}`);
  return [
    `Seed ${seed} fails. In a difference, + is the engine and - the model.`,
    job.source,
    ...files,
    error.message,
  ].join("\n\n");
}
