import { join } from "node:path";
import { restoreBackup } from "@millrace/engine";
import { describe, expect, test, vi } from "vitest";
import { Recording, runClean, runWithCrashes, scratchFolder } from "../support/crash-job.ts";
import { seededRandom } from "../support/faulty-disk.ts";
import { compile, jobOf, range } from "../support/run-job.ts";
import { EVENTS, numbered, probe, useDatabases } from "./support.ts";

const { postgres } = useDatabases();
const compileBody = (body) => compile(jobOf(`${EVENTS}\n${body}`));

/** Each result counts the writes so far on its key, and a read in between sees them. */
const COUNTING = `
  j.prepareDatabase(["DROP TABLE IF EXISTS counts", "CREATE TABLE counts (k INT PRIMARY KEY, writes INT CHECK (writes <> 15))"]);
  events.invoke("add", {
    sql: "INSERT INTO counts VALUES (:k, 1) ON CONFLICT (k) DO UPDATE SET writes = counts.writes + 1 RETURNING writes",
    values: ({ n }) => ({ k: n % 5 }), key: ({ n }) => n % 5, row: { writes: t.int },
  }).output("out");`;

describe("through crashes", () => {
  test("each write happens once in PostgreSQL, and its receipt goes once its reply is logged", async () => {
    const compiled = await compileBody(COUNTING);
    const options = (attempt) => ({
      inputs: { events: numbered(80) },
      chunk: 3,
      databaseUrl: postgres.url(),
      connections: 2,
      settings: { scheme: ["opatsi", "stsi", "adaptive"][attempt % 3], maxInFlight: 1 + (attempt % 4) },
    });
    const clean = await runClean(compiled, options);
    expect(clean.totals.errors).toBe(10);
    await postgres.query("DELETE FROM millrace_calls");
    let resumedMidway = 0;
    for (const seed of [2, 3, 4]) {
      const { result, seen } = await runWithCrashes(compiled, options, { seed, crashes: 8 });
      expect(result).toEqual(clean);
      resumedMidway += seen.resumedMidway;
      expect(await postgres.query("SELECT sum(writes)::int FROM counts")).toEqual([[70]]);
    }
    expect(resumedMidway).toBeGreaterThan(0);
    // What is left of each job: its preparation's receipt, and its operator's mark.
    expect(await postgres.query("SELECT count(*)::int FROM millrace_calls")).toEqual([[6]]);
  });

  test("a replay gives what was emitted, in its order, whatever the scheme is now", async () => {
    const compiled = await compileBody(
      `events.invoke("draw", { row: { draw: t.float }, call: () => probe.draw() }).output("out");`,
    );
    const random = seededRandom(1);
    probe({ draw: () => new Promise((resolve) => setTimeout(resolve, 4 * random(), { draw: random() })) });
    let [repeats, overtaken] = [0, 0];
    for (let seed = 1; seed <= 6; seed++) {
      const emitted = [];
      const options = (attempt) => {
        const recording = { count: 0 };
        return {
          inputs: { events: numbered(100) },
          settings: { scheme: ["atsi", "opatsi", "atsi", "stsi"][(seed + attempt) % 4], maxInFlight: 8 - attempt },
          onOpen: (durability) =>
            void durability.keep("count", {
              save: () => recording.count,
              restore: (count) => (recording.count = count),
            }),
          onOutput: (slices) => {
            for (const { rows, from, to } of slices) {
              for (let at = from; at < to; at++, recording.count++) {
                const row = [rows.columns[0][at], rows.columns[1][at]];
                if (recording.count < emitted.length) repeats++;
                expect(row).toEqual((emitted[recording.count] ??= row));
              }
            }
          },
        };
      };
      const { result } = await runWithCrashes(compiled, options, { seed });
      const numbers = result.lines.map(({ row }) => row.n);
      overtaken += numbers.filter((n, at) => n < numbers[at - 1]).length;
      expect(numbers.toSorted((a, b) => a - b)).toEqual(range(100, (n) => n));
    }
    expect(Math.min(repeats, overtaken)).toBeGreaterThan(0);
  });
});

test("a call that a stop gives up goes out again under its id, and those answered behind it don't", async () => {
  const compiled = await compileBody(
    `events.invoke("ask", { row: { id: t.text }, call: ({ n }, { id }) => probe.ask(n, id) }).output("out");`,
  );
  const asked = [];
  probe({ ask: async (n, id) => (asked.push(id) === 2 ? new Promise(() => {}) : { id }) });
  const [recording, options] = [new Recording(), { inputs: { events: numbered(4) }, dataDir: scratchFolder() }];
  const first = recording.start(compiled, options);
  await vi.waitFor(() => expect(asked).toHaveLength(4));
  first.stop();
  expect(await first.finished).toMatchObject({ outputRows: 1, errors: 0 });
  const { lines } = await recording.resultOf(recording.start(compiled, options));
  expect(lines.map(({ row }) => row.id)).toEqual(asked.slice(0, 4));
  expect(asked.slice(4)).toEqual([asked[1]]);
});

describe("after a restore", () => {
  /** Backs a run up in the middle, lets it finish, and gives what starts the restored job. */
  async function restoredMidway(options) {
    const compiled = await compileBody(COUNTING.replace(" CHECK (writes <> 15)", ""));
    const [folder, recording] = [scratchFolder(), new Recording()];
    const { promise: backedUp, resolve } = withResolvers();
    async function* events() {
      yield numbered(20);
      await backedUp;
      yield numbered(40).slice(20);
    }
    const run = recording.start(compiled, {
      ...options,
      inputs: { events: { kind: "events", events: events(), restarts: true } },
      dataDir: join(folder, "first"),
    });
    await vi.waitFor(() => expect(recording.lines.length).toBeGreaterThan(0), { timeout: 30_000, interval: 1 });
    await run.backup(join(folder, "backup")).finally(resolve);
    const original = await recording.resultOf(run);
    await restoreBackup(join(folder, "backup"), join(folder, "second"));
    const again = { ...options, inputs: { events: numbered(40) }, dataDir: join(folder, "second") };
    return { original, resume: () => recording.resultOf(recording.start(compiled, again)) };
  }

  test("the embedded database is back at the same moment", async () => {
    const { original, resume } = await restoredMidway({ settings: { scheme: "stsi" } });
    expect(await resume()).toEqual(original);
  });

  test("a database that is ahead stops the job, and the message has the way on", async () => {
    const { resume } = await restoredMidway({ databaseUrl: postgres.url() });
    const { message } = await resume().catch((error) => error);
    expect(message).toContain('The database is ahead of the job: "add" has made 40 calls');
    expect(await postgres.query("SELECT sum(writes)::int FROM counts")).toEqual([[40]]);
    await postgres.query(message.slice(message.indexOf("DELETE")));
    expect((await resume()).lines).toHaveLength(40);
  });
});

function withResolvers() {
  let resolve;
  return { promise: new Promise((given) => (resolve = given)), resolve };
}
