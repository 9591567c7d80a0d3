import type { Page } from "@playwright/test";
import { formatCount } from "millrace/bench";
import { deepStrictEqual, ok, strictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import type { Studio } from "../studio.ts";
import type { Alert, FraudModel } from "./fraud-model.ts";

const CATCH_UP_MS = 60_000;

export interface Soaked {
  readonly studio: Studio;
  readonly page: Page;
  readonly runId: number;
  readonly sinkPath: string;
}

/** Throws unless every place that shows the run's results agrees with the model. */
export async function verify({ studio, page, runId, sinkPath }: Soaked, model: FraudModel): Promise<void> {
  const download = async (kind: string): Promise<string> =>
    (await page.request.get(`/downloads/${runId}/${kind}`)).text();
  const totals = { ...model.totals, outputRows: model.alerts.length, rejected: 0, late: 0, errors: 0 };
  const checkTotals = async (): Promise<void> => {
    const run = await studio.query<{ totals: object }>("runs.get", { id: runId });
    deepStrictEqual(run.totals, { ...run.totals, ...totals });
  };

  await eventually(checkTotals);
  await eventually(async () => {
    const shown = page.getByRole("group", { name: "Events", exact: true }).locator("p").last();
    strictEqual(await shown.innerText(), formatCount(totals.events));
  });
  // Once it has stopped, no repeat can still be on its way.
  await studio.mutate("runs.stop", { id: runId });
  await eventually(async () => {
    strictEqual((await studio.query<{ status: string }>("runs.get", { id: runId })).status, "stopped");
  });
  await checkTotals();

  const accounts = linesOf<{ key: number; row: { credit: number } }>(await download("state"));
  deepStrictEqual(new Map(accounts.map(({ key, row }) => [key, row.credit])), model.credits);
  const delivered = linesOf<{ row: Alert }>(readFileSync(sinkPath, "utf8"));
  ok(model.alerts.length > 0, "The load raised no alert.");
  deepStrictEqual(byCard(delivered.map(({ row }) => row)), byCard(model.alerts));
  deepStrictEqual(linesOf(await download("output")), delivered);
}

function linesOf<Line>(jsonLines: string): Line[] {
  return jsonLines
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line) as Line);
}

/** Producers race each other, so only each card's own order is known. */
function byCard(alerts: readonly Alert[]): Alert[] {
  return alerts.toSorted((first, second) => first.card - second.card);
}

async function eventually(check: () => Promise<void>): Promise<void> {
  const endMs = performance.now() + CATCH_UP_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > endMs) throw error;
      await delay(500);
    }
  }
}
