// Each contender gets the events in its own form, made before the clock starts, and keeps what it puts out. An answer
// is the net change of the result at every instant.
import { compileJob, startRun, type Input, type OutputSlice, type Rows } from "@millrace/engine";
import { D2, MultiSet, output } from "@tanstack/db-ivm";
import type { Contender } from "millrace/bench";
import { BagDigest } from "../bag-digest.ts";
import { RANGE, type Case, type Trade } from "./cases.ts";

/** For each stream, the events of each instant from 0. */
type Streams = readonly (readonly (readonly Trade[])[])[];

const INSTANTS_PER_CHUNK = 100;

export async function millrace(query: Case, streams: Streams): Promise<Contender<unknown>> {
  const declarations = query.streams.map(
    (name) => `CREATE STREAM ${name} (ts INT, id INT, item INT, price INT) TIMESTAMP BY ts;`,
  );
  const job = await compileJob({ fileName: `${query.name}.cql`, source: [...declarations, query.cql].join("\n") });
  const inputs = Object.fromEntries(
    query.streams.map((name, at): [string, Input] => [name, { kind: "rows", rows: chunksOf(streams[at]) }]),
  );
  let slices: OutputSlice[] = [];
  return {
    name: "Millrace",
    async time() {
      slices = [];
      const startMs = performance.now();
      await startRun(job, { inputs, settings: { threads: 1 }, onOutput: (more) => void slices.push(...more) }).finished;
      return performance.now() - startMs;
    },
    async finish() {
      const digest = new BagDigest();
      for (const { rows, from, to } of slices) {
        for (let row = from; row < to; row++) {
          digest.add([rows.time[row], ...rows.columns.map((column) => column[row])], rows.diff?.[row]);
        }
      }
      return { changes: digest.toString() };
    },
  };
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

/** It has no windows, so its user deletes the events that expire. That too is prepared before the clock starts. */
export function dbIvm(query: Case, streams: Streams): Contender<unknown> {
  const windowChanges = streams.map((instants) =>
    instants.map((arrived, instant) => {
      const expired = instants[instant - RANGE - 1] ?? [];
      return new MultiSet([...withCopies(arrived, 1), ...withCopies(expired, -1)]);
    }),
  );
  let results: { instant: number; changes: MultiSet<unknown[]> }[] = [];
  return {
    name: "db-ivm",
    async time() {
      results = [];
      const startMs = performance.now();
      const graph = new D2();
      const windows = streams.map(() => graph.newInput<Trade>());
      let instant = 0;
      query.pipeline(windows).pipe(output((changes) => results.push({ instant, changes })));
      graph.finalize();
      for (; instant < streams[0].length; instant++) {
        windows.forEach((window, at) => window.sendData(windowChanges[at][instant]));
        graph.run();
      }
      return performance.now() - startMs;
    },
    async finish() {
      const digest = new BagDigest();
      for (const { instant, changes } of results) {
        for (const [row, copies] of changes.getInner()) digest.add([instant, ...row], copies);
      }
      return { changes: digest.toString() };
    },
  };
}

function withCopies(trades: readonly Trade[], copies: number): [Trade, number][] {
  return trades.map((trade) => [trade, copies]);
}
