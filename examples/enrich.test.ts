import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ThrowawayPostgres } from "../apps/server/dist/bench/invocation/throwaway-postgres.js";

const near = (path) => fileURLToPath(new URL(path, import.meta.url));
const ENRICH = near("enrich/job.ts");
const ROWS = 60;
const IDS = Array.from({ length: 300 }, (_, at) => ((at * at) % (ROWS + 5)) + 1);

let folder, postgres;
beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "millrace-enrich-"));
  writeFileSync(join(folder, "in.csv"), `ts,id\n${IDS.map((id, ts) => `${ts},${id}\n`).join("")}`);
  postgres = await ThrowawayPostgres.create();
});
afterAll(async () => {
  rmSync(folder, { recursive: true });
  await postgres?.remove();
});

async function millrace(job, flags, { env, onStart } = {}) {
  const words = [near("../apps/server/bin/millrace.js"), "run", job, ...flags.split(" ")];
  const child = spawn(process.execPath, words, { cwd: folder, env: { ...process.env, TMPDIR: folder, ...env } });
  onStart?.(child);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  const rows = stdout
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line).row);
  return { status, stdout, stderr, rows };
}

const read = (name) => readFileSync(join(folder, name), "utf8");

/** What each mode adds to the event at `ts`, if its item exists. */
const EXPECTED = {
  lookup: (id) => ({ name: `item ${id}`, price: ((id * 37) % 10_000) / 100 }),
  archive: (id, ts) => ({ views: IDS.slice(0, ts + 1).filter((other) => other === id).length }),
  join(id) {
    const maker = (id % 50) + 1;
    const stars = Array.from({ length: id % 20 }, (_, at) => ((id + at + 1) % 5) + 1);
    return {
      maker: `maker ${maker}`,
      country: ["Japan", "Brazil", "Kenya", "Norway"][maker % 4],
      reviews: stars.length,
      stars: stars.length === 0 ? null : expect.closeTo(stars.reduce((a, b) => a + b) / stars.length, 9),
    };
  },
};

describe.each(["SQLite", "PostgreSQL"])("enrich on %s", (database) => {
  test.each(Object.keys(EXPECTED))("%s", async (mode) => {
    const where = database === "SQLite" ? "--round-trip 1" : `--database ${postgres.url()}`;
    const ended = await millrace(
      ENRICH,
      `--no-check --input lookups=in.csv --set rows=${ROWS} --set mode=${mode} ${where}`,
    );
    expect(ended.rows).toMatchObject(
      IDS.map((id, ts) => ({ ts, id, error: null, ...(id > ROWS ? { rowCount: 0 } : EXPECTED[mode](id, ts)) })),
    );
    expect(ended.status).toBe(0);
    expect(ended.stderr).toContain(`300 calls to ${database}`);
    expect(ended.stderr.includes("simulated")).toBe(database === "SQLite");
  });
});

test("enrich runs with no input, tells of its calls, and leaves no database behind", async () => {
  const { status, rows } = await millrace(ENRICH, "--scheme stsi --stats stats");
  expect([status, rows.length]).toEqual([0, 1000]);
  expect(JSON.parse(read("stats"))).toMatchObject({ scheme: "stsi", invocations: [{ calls: 1000, peakInFlight: 1 }] });
  expect(readdirSync(folder).filter((name) => name.startsWith("millrace-sqlite"))).toEqual([]);
});

test("a failed call gives exit status 3, and neither the job nor any report gets the password", async () => {
  writeFileSync(
    join(folder, "nosy.ts"),
    `import { job, t } from "millrace";
     import { workerData } from "node:worker_threads";
     console.log(JSON.stringify([process.env, process.argv, workerData]));
     export default job("nosy", (j) => {
       j.stream("in", { id: t.int }).invoke("divide", { sql: "SELECT 1 / (:id - 1)" }).output("out");
     });`,
  );
  const env = { MILLRACE_DATABASE: postgres.url() };
  const ended = await millrace("nosy.ts", "--no-check --input in=in.csv --stats stats --problems problems", { env });
  expect(ended).toMatchObject({ status: 3, stderr: expect.stringContaining("division by zero (SQLSTATE 22012)") });
  expect(ended.rows.map(({ error }) => error !== null)).toEqual(IDS.map((id) => id === 1));
  expect(ended.stdout + ended.stderr + read("stats") + read("problems")).not.toContain(postgres.password);
});

test.each([
  ["--database mysql://ann:secret@127.0.0.1/shop", 2, "postgres://"],
  ["--databse=postgres://ann:secret@127.0.0.1/shop", 2, "unknown option"],
  ["--database postgres://ann:secret@127.0.0.1:PORT/shop", 1, "authentication failed"],
  ["--database sqlite:shop.db --output shop.db", 2, "would overwrite the database"],
  ["--scheme fast", 2, "adaptive, stsi, atsi, opatsi"],
])("%s is refused", async (flags, status, message) => {
  const ended = await millrace(ENRICH, `--no-check ${flags.replace("PORT", postgres.port)}`);
  expect(ended).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(message) });
  expect(ended.stderr).not.toContain("secret");
});

test("Ctrl-C finishes the calls that have been read, though they write no row for seconds", async () => {
  writeFileSync(
    join(folder, "quiet.ts"),
    `import { job, t } from "millrace";
     export default job("quiet", (j) => {
       j.stream("in", { ts: t.int })
         .invoke("one", { sql: "SELECT 1" })
         .filter(({ ts, error }) => ts === 0 || ts === 299 || error !== null)
         .output("out");
     });`,
  );
  const onStart = (child) => child.stdout.once("readable", () => child.kill("SIGINT"));
  const flags = "--no-check --input in=in.csv --scheme stsi --round-trip 8";
  const { status, stderr, rows } = await millrace("quiet.ts", flags, { onStart });
  expect(rows).toEqual([0, 299].map((ts) => ({ ts, rowCount: 1, error: null })));
  expect(status).toBe(130);
  expect(stderr).not.toContain("by force");
});
