// Runs the manual's SQL that is meant for other databases.
import { openDuckDb } from "@millrace/engine";
import pg from "pg";
import { expect, onTestFinished } from "vitest";
import { ThrowawayPostgres } from "../../src/bench/invocation/throwaway-postgres.ts";
import type { Project } from "./project.ts";

export async function runInDuckDb(sql: string, project: Project) {
  const database = await openDuckDb();
  onTestFinished(() => database.closeSync());
  const connection = await database.connect();
  await connection.run(`SET file_search_path = '${project.dir}'`);
  expect((await connection.run(sql)).rowCount).toBeGreaterThan(0);
}

const WRITER = `import { job, t } from "millrace";
export default job("writer", (j) => {
  j.stream("events", { n: t.int })
    .generator("count", { events: 3 }, (draw) => ({ n: draw.index }))
    .invoke("write", { sql: "INSERT INTO seen VALUES (:n)" });
});`;

/** After this SQL, a job must be able to write as the user ann, who may not create tables. */
export async function runInPostgres(sql: string, project: Project) {
  const postgres = await ThrowawayPostgres.create();
  const client = new pg.Client(postgres.url());
  onTestFinished(() => client.end().finally(() => postgres.remove()));
  await client.connect();
  await client.query(`CREATE USER ann PASSWORD '${postgres.password}'; REVOKE CREATE ON SCHEMA public FROM PUBLIC;
    CREATE TABLE seen (n BIGINT); GRANT INSERT ON seen TO ann`);
  await client.query(sql);

  const url = Object.assign(new URL(postgres.url()), { username: "ann" });
  project.write("writer.ts", WRITER);
  await project.run(`millrace run writer.ts --no-check --database '${url}'`);
  expect((await client.query("SELECT * FROM seen")).rowCount).toBe(3);
}
