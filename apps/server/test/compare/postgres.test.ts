import { writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { afterAll, beforeAll, expect, it } from "vitest";
import { ThrowawayPostgres } from "../../src/bench/invocation/throwaway-postgres.ts";
import { launch, newDir } from "../harness.ts";

let postgres: ThrowawayPostgres;
let client: pg.Client;
beforeAll(async () => {
  postgres = await ThrowawayPostgres.create();
  client = new pg.Client(postgres.url());
  await client.connect();
  await client.query("CREATE TABLE seen (n BIGINT); CREATE SEQUENCE tickets");
});
afterAll(async () => {
  await client.end();
  await postgres.remove();
});

const valueOf = async (text) => (await client.query({ text, rowMode: "array" })).rows[0][0];

function compare(sql, ...flags) {
  const dir = newDir();
  writeFileSync(
    join(dir, "job.ts"),
    `import { job, t } from "millrace";
     export default job("calls", (j) => {
       j.stream("events", { n: t.int })
         .generator("count", { events: 3 }, (draw) => ({ n: draw.index }))
         .invoke("call", { sql: ${JSON.stringify(sql)} })
         .output("results");
     });`,
  );
  const line = "compare job.ts --no-check --threads 1 --vary scheme=stsi,opatsi --rounds 1 --json --database";
  return launch([...line.split(" "), postgres.url(), ...flags], dir).ended;
}

it("writes to PostgreSQL only with --allow-writes, and then in every run", async () => {
  const insert = "INSERT INTO seen VALUES (:n)";
  expect(await compare(insert)).toMatchObject({ status: 2, stderr: expect.stringContaining("--allow-writes") });
  expect(await valueOf("SELECT count(*) FROM seen")).toBe("0");
  expect(await valueOf("SELECT to_regclass('millrace_calls')")).toBeNull();

  const { status, stdout, stderr } = await compare(insert, "--allow-writes");
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout).identical).toBe(true);
  expect(stderr).toContain("Each run met the database as the run before had left it");
  expect(stdout + stderr).not.toContain(postgres.password);
  // Three events, in a warm-up and a round of two variants.
  expect(await valueOf("SELECT count(*) FROM seen")).toBe("12");
});

it("lets no write through that looks like a read", async () => {
  const { status, stderr } = await compare("SELECT nextval('tickets')");
  expect(status, stderr).toBe(3);
  expect(await valueOf("SELECT is_called FROM tickets")).toBe(false);
});
