import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parentPort } from "node:worker_threads";
import { appendRows } from "../duckdb/append.ts";
import { openDuckDb } from "../duckdb/open.ts";
import { duckColumnsOf } from "../duckdb/types.ts";
import { messageOf } from "../errors.ts";
import { numberedRows, ROW_FIELD } from "./pages.ts";
import type { Reply, Task } from "./parquet-thread.ts";

const database = await openDuckDb({
  memory_limit: "1GiB",
  threads: "2",
  temp_directory: join(tmpdir(), `millrace-archive-${randomUUID()}`),
  // Each file is read once, and the name of one that a crash left behind is given again.
  enable_external_file_cache: "false",
});
const connection = await database.connect();

async function perform(task: Task): Promise<number[][]> {
  if ("sql" in task) return (await connection.runAndReadAll(task.sql)).getRows().map((row) => row.map(Number));
  const fields = [...task.fields, ROW_FIELD];
  await connection.run(`CREATE TABLE ${task.table} (${duckColumnsOf(fields)})`);
  await appendRows(connection, task.table, fields, numberedRows(task.pages, task.firstRow));
  return [];
}

parentPort?.on("message", (task: Task) => {
  const reply = (message: Reply): void => parentPort?.postMessage(message);
  perform(task).then(
    (rows) => reply({ rows }),
    (error: unknown) => reply({ error: messageOf(error) }),
  );
});
