// Each contender gets the events in its own form, made before its clock starts. Timed runs drop their output, so that
// neither side's heap slows the other. One more run gives the answer: the net change of the result at every instant.
import { compileJob, startRun, type Input, type Rows } from "@millrace/engine";
import { D2, MultiSet, output } from "@tanstack/db-ivm";
import type { Contender } from "millrace/bench";
import { BagDigest } from "../bag-digest.ts";
import { RANGE, type Case, type Trade } from "./cases.ts";

/** For each stream, the events of each instant from 0. */
export type Streams = readonly (readonly (readonly Trade[])[])[];

const INSTANTS_PER_CHUNK = 100;

/** `run` returns its milliseconds, and hashes its output if it is given a digest. */
function contender(name: string, run: (digest?: BagDigest) => number | Promise<number>): Contender<unknown> {
  return {
    name,
    time: async () => run(),
    async finish() {
      const digest = new BagDigest();
      await run(digest);
      return { changes: digest.toString() };
    },
  };
}

export async function millrace(query: Case, generate: () => Streams): Promise<Contender<unknown>> {
  const declarations = query.streams.map(
    (name) => `CREATE STREAM ${name} (ts INT, id INT, item INT, price INT) TIMESTAMP BY ts;`,
  );
  const job = await compileJob({ fileName: `${query.name}.cql`, source: [...declarations, query.cql].join("\n") });
  const inputs = Object.fromEntries(
    generate().map((instants, at): [string, Input] => [query.streams[at], { kind: "rows", rows: chunksOf(instants) }]),
  );
  return contender("Millrace", async (digest) => {
    const startMs = performance.now();
    await startRun(job, {
      inputs,
      settings: { threads: 1 },
      onOutput(slices) {
        for (const { rows, from, to } of slices) {
          for (let row = from; digest && row < to; row++) {
            digest.add([rows.time[row], ...rows.columns.map((column) => column[row])], rows.diff?.[row]);
          }
        }
      },
    }).finished;
    return performance.now() - startMs;
  });
}

function chunksOf(instants: Streams[number]): Rows[] {
  return Array.from({ length: Math.ceil(instants.length / INSTANTS_PER_CHUNK) }, (_, chunk) => {
    const first = chunk * INSTANTS_PER_CHUNK;
    const events = instants
      .slice(first, first + INSTANTS_PER_CHUNK)
      .flatMap((trades, at) => trades.map((trade) => ({ ts: first + at, ...trade })));
    const names = ["ts", "id", "item", "price"] as const;
    return { length: events.length, columns: names.map((name) => Float64Array.from(events, (event) => event[name])) };
  });
}

export function dbIvm(query: Case, generate: () => Streams): Contender<unknown> {
  return contender("db-ivm", (digest) => {
    const changes = generate().map(windowChanges);
    const startMs = performance.now();
    const graph = new D2();
    const windows = changes.map(() => graph.newInput<Trade>());
    let instant = 0;
    query.pipeline(windows).pipe(
      output((result) => {
        if (digest) for (const [row, copies] of result.getInner()) digest.add([instant, ...row], copies);
      }),
    );
    graph.finalize();
    for (; instant < changes[0].length; instant++) {
      windows.forEach((window, at) => window.sendData(changes[at][instant]));
      graph.run();
    }
    return performance.now() - startMs;
  });
}

/** db-ivm has no windows, so its user deletes the events that expire. That isn't timed. */
function windowChanges(instants: Streams[number]): MultiSet<Trade>[] {
  const counted = (trades: readonly Trade[], copies: number): [Trade, number][] =>
    trades.map((trade) => [trade, copies]);
  return instants.map(
    (arrived, instant) => new MultiSet([...counted(arrived, 1), ...counted(instants[instant - RANGE - 1] ?? [], -1)]),
  );
}
