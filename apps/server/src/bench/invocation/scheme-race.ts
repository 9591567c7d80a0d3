import { SCHEMES } from "@millrace/shared";
import { figure, type Figure, type Target } from "../figures.ts";
import { compileExample } from "../workload.ts";
import { inTurn, InvokeRun, type Caller } from "./invoke-run.ts";

/** For each caller, the milliseconds that each round took. */
export type Times = Record<string, number[]>;

export const CONNECTIONS = 8;

/** A run of the enrich example under each scheme, by name. */
export async function startSchemes(databaseUrl: string, params: Record<string, string>): Promise<InvokeRun[]> {
  const job = await compileExample("enrich");
  const runs: InvokeRun[] = [];
  for (const scheme of SCHEMES) {
    const run = new InvokeRun(scheme, job, "lookups", {
      databaseUrl,
      params,
      connections: CONNECTIONS,
      settings: { scheme },
    });
    // Each fills the tables anew, so the next must wait for it.
    await run.lap([{ id: 1 }], 0);
    runs.push(run);
  }
  return runs;
}

/** The callers take turns on their events. It throws unless they agree on these columns of the events that they share. */
export async function raceCallers(
  callers: readonly Caller[],
  eventsFor: (caller: Caller) => readonly object[],
  { intervalMs, rounds, columns }: { intervalMs: number; rounds: number; columns: readonly string[] },
): Promise<Times> {
  const times: Times = Object.fromEntries(callers.map(({ name }) => [name, []]));
  const answers: string[] = [];
  for (let round = 0; round < rounds; round++) {
    for (const caller of inTurn(callers, round)) {
      const { ms, results } = await caller.lap(eventsFor(caller), intervalMs);
      times[caller.name].push(ms);
      results.forEach((result, at) => {
        const answer = columns.map((column) => String(result[column])).join();
        if (answer !== (answers[at] ??= answer))
          throw new Error(`${caller.name} got ${answer}, and another ${answers[at]}`);
      });
    }
  }
  return times;
}

/** Compares round by round. */
export function ratio(name: string, rates: readonly number[], baseline: readonly number[], target?: Target): Figure {
  return figure(
    name,
    "×",
    rates.map((rate, round) => rate / baseline[round]),
    target,
  );
}
