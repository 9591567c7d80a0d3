import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { InputError } from "../../errors.ts";
import type { Target } from "../request.ts";
import type { Conventions, Tally } from "../values/convention.ts";
import { received, type SentChunk } from "./between-threads.ts";
import type { InputFile, LentFile } from "./input-file.ts";
import type { SizedChunk } from "./sort-by-time.ts";

const SCRIPT = new URL("../../../dist/formats/files/decode-thread.js", import.meta.url);

export interface DecodeTask {
  readonly file: LentFile;
  readonly target: Target;
  readonly tallies: ReadonlyMap<string, Tally>;
}

/** Null ends the file. Each chunk is answered, which lets the thread decode one more. */
export type FromDecodeThread = { chunk: SentChunk; sizeBytes: number } | { failure: string } | null;

/** The second pass over a large file, on a thread that keeps a few chunks ahead of the job. */
export async function* decodeApart(
  file: InputFile,
  target: Target,
  { tallies }: Conventions,
): AsyncGenerator<SizedChunk> {
  const workerData: DecodeTask = { file: file.lend(), target, tallies };
  const worker = new Worker(SCRIPT, { workerData, execArgv: [] });
  try {
    for await (const [message] of on(worker, "message") as AsyncIterable<[FromDecodeThread]>) {
      if (message === null) return;
      if ("failure" in message) throw new InputError(message.failure);
      worker.postMessage(null);
      yield { chunk: received(message.chunk), sizeBytes: message.sizeBytes };
    }
  } finally {
    await worker.terminate();
  }
}
