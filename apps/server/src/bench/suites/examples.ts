import { againstBestFixed } from "../best-fixed.ts";
import type { Part } from "../suite.ts";
import { compileExample, DEFAULT_BATCH_SIZE, scaled, steadyCourse, type Workload } from "../workload.ts";

const SCREENING_ROUNDS = 3;

function example(name: string, stream: string, batchesPerRound: number, params: Workload["params"] = {}): Part {
  return async function* ({ rounds, scale }) {
    const workload = { job: await compileExample(name), stream, params, batchSize: scaled(DEFAULT_BATCH_SIZE, scale) };
    // Some fixed choices are very slow on some examples, so they are screened on one batch a round.
    const screening = steadyCourse(workload, 1, SCREENING_ROUNDS);
    const final = steadyCourse(workload, batchesPerRound, rounds);
    yield* await againstBestFixed([name, ...Object.values(params)].join(", "), screening, final);
  };
}

export const PARTS: readonly Part[] = [
  example("fleet", "flights", 8),
  example("grepsum", "requests", 3, { variant: "plain" }),
  example("grepsum", "requests", 3, { variant: "window" }),
  example("grepsum", "requests", 3, { variant: "computed" }),
  example("toll", "reports", 8),
  example("bidding", "requests", 3),
  example("payments", "payments", 2),
];
