import {
  encodeStateLine,
  rowMessages,
  type DeadLetters,
  type RelationContents,
  type Run,
  type TableContents,
} from "@millrace/engine";
import type { JobDescription } from "@millrace/shared";
import { randomUUID } from "node:crypto";
import { renameSync, rmSync } from "node:fs";
import { KeptFile } from "./kept-file.ts";

/** In a TypeScript job, an output needn't have the name of the query that feeds it. */
export function contentsOfOutput(
  run: Run,
  { nodes, edges }: JobDescription["topology"],
  output: string,
): RelationContents {
  const end = nodes.find(({ kind, label }) => kind === "output" && label === output);
  const feeder = nodes.find(({ id }) => edges.some(({ from, to }) => from === id && to === end?.id));
  return run.queries.contents(feeder?.kind === "query" ? feeder.label : output);
}

/** Reads every row before it first waits, so the file shows one moment. */
export function writeTables(path: string, tables: readonly TableContents[]): Promise<void> {
  return writeWhole(path, (file) => {
    for (const table of tables) {
      for (const row of table.rows()) file.append(encodeStateLine(table, row));
    }
  });
}

/** Each line is the message that the sink didn't get, with the `reason`. */
export function writeDeadLetters(path: string, source: AsyncIterable<DeadLetters>): Promise<void> {
  return writeWhole(path, async (file) => {
    for await (const letters of source) {
      const ending = `,"reason":${JSON.stringify(letters.reason)}}\n`;
      for (const line of rowMessages(letters, letters)) file.append(line.slice(0, -1) + ending);
    }
  });
}

/** The file appears whole or not at all. */
async function writeWhole(path: string, fill: (file: KeptFile) => void | Promise<void>): Promise<void> {
  const partPath = `${path}.${randomUUID()}.part`;
  const file = new KeptFile(partPath);
  try {
    await fill(file);
    await file.sync();
    renameSync(partPath, path);
  } finally {
    file.close();
    rmSync(partPath, { force: true });
  }
}
