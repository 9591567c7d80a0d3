import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { atLeast, figure, sum, type Figure, type Section } from "../figures.ts";
import { startPayments } from "../posting/payments-server.ts";
import { CONNECTIONS, postPayments, type LoadResult } from "../posting/wrk.ts";
import type { BenchOptions, Part } from "../suite.ts";

const ROUND_SECONDS = 3;
/** The example's fee on a transfer of 1.00. */
const FEE_CENTS = 2;
const EXPRESS = "Express";

async function* paymentsOverHttp({ rounds, scale }: BenchOptions): AsyncIterable<Section> {
  const seconds = Math.ceil(ROUND_SECONDS * scale);
  const folder = mkdtempSync(join(tmpdir(), "millrace-bench-"));
  const express = fork(new URL("../posting/idle-express.js", import.meta.url));
  const [[port], payments] = await Promise.all([once(express, "message"), startPayments(join(folder, "data"))]);
  const contenders = [
    { name: EXPRESS, url: `http://127.0.0.1:${port}${new URL(payments.postUrl).pathname}`, hasKeys: false },
    { name: "payments", url: payments.postUrl, hasKeys: false },
    { name: "payments with keys", url: payments.postUrl, hasKeys: true },
  ].map((contender) => ({ ...contender, results: [] as LoadResult[] }));
  const warmUps = scale < 1 ? 0 : 1;
  try {
    for (let round = 0; round < warmUps + rounds; round++) {
      for (const [at, { url, hasKeys, results }] of contenders.entries()) {
        const load = { url, hasKeys, seconds, token: payments.ingestToken, idPrefix: `p${round}-${at}-` };
        results.push(await postPayments(folder, load));
      }
    }
    checkFees(
      contenders.slice(1).flatMap(({ results }) => results),
      await payments.feesCents(),
    );
  } finally {
    express.kill();
    await payments.close();
    rmSync(folder, { recursive: true, force: true });
  }

  const ratesOf = (results: LoadResult[]): number[] =>
    results.slice(warmUps).map((each) => each.requests / each.seconds);
  const baseline = ratesOf(contenders[0].results);
  yield {
    title: `one event a request on ${CONNECTIONS} connections, durable, with a second stream silent`,
    notes: [
      `A round is ${seconds} s of wrk, which shares the cores. Times run from a request to its answer, over loopback.`,
      "Express's route does nothing. A payment is parsed, synced to disk, transacted and answered with its row.",
      "With keys, each request also has an Idempotency-Key.",
    ],
    figures: contenders.flatMap(({ name, results }): Figure[] => {
      const ratios = ratesOf(results).map((rate, round) => rate / baseline[round]);
      return [
        figure(name, "events/s", ratesOf(results)),
        ...(name === EXPRESS ? [] : [figure(`${name} ÷ ${EXPRESS}`, "×", ratios, atLeast(0.5))]),
        figure(
          `${name}, p50`,
          "ms",
          results.slice(warmUps).map(({ p50Ms }) => p50Ms),
        ),
        figure(
          `${name}, p99`,
          "ms",
          results.slice(warmUps).map(({ p99Ms }) => p99Ms),
        ),
      ];
    }),
  };
}

/** Each answered payment must have paid its fee once. At a round's end, each connection may have one under way. */
function checkFees(results: readonly LoadResult[], feesCents: number): void {
  const answered = sum(results.map(({ requests }) => requests));
  const paid = feesCents / FEE_CENTS;
  if (!(paid >= answered && paid <= answered + CONNECTIONS * results.length))
    throw new Error(`${answered} payments were answered, but ${paid} have paid a fee`);
}

export const PARTS: readonly Part[] = [paymentsOverHttp];
