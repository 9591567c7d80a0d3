import { Worker } from "node:worker_threads";
import type { Field } from "../columns/field.ts";
import type { Page } from "./pages.ts";

/** Workers can't load TypeScript, so this names the built file whether it runs from `src` or from `dist`. */
const SCRIPT = new URL("../../dist/archive/parquet-main.js", import.meta.url);

/** A statement whose result is all numbers, or pages to make a table of. */
export type Task =
  | { readonly sql: string }
  | {
      readonly table: string;
      readonly fields: readonly Field[];
      readonly pages: readonly Page[];
      readonly firstRow: number;
    };
export type Reply = { rows: number[][] } | { error: string };

let worker: Worker | null = null;
let turn: Promise<unknown> = Promise.resolve();

/**
 * All of a process's archives share one thread, and take turns. A statement holds a thread of libuv's small pool, which
 * the logs need too.
 */
export function onParquetThread(task: Task): Promise<number[][]> {
  const done = turn.then(() => send((worker ??= start()), task));
  turn = done.catch(() => undefined);
  return done;
}

function start(): Worker {
  const started = new Worker(SCRIPT, { execArgv: [] });
  for (const event of ["error", "exit"]) started.on(event, () => worker === started && (worker = null));
  return started;
}

function send(thread: Worker, task: Task): Promise<number[][]> {
  return new Promise((resolve, reject) => {
    const onReply = (reply: Reply): void => {
      thread.off("message", onReply).off("error", onError).off("exit", onExit).unref();
      if ("error" in reply) reject(new Error(reply.error));
      else resolve(reply.rows);
    };
    const onError = ({ message }: Error): void => onReply({ error: message });
    const onExit = (): void => onReply({ error: "the thread that writes Parquet has ended" });
    thread.on("message", onReply).on("error", onError).on("exit", onExit).ref();
    thread.postMessage(task);
  });
}
