// The thread that decodes a file after its scan: see decode-apart.ts.
import { on } from "node:events";
import { parentPort, workerData, type MessagePort } from "node:worker_threads";
import { InputError } from "../../errors.ts";
import { Decoder } from "../decoder.ts";
import { Conventions } from "../values/convention.ts";
import { buffersOf, toSend } from "./between-threads.ts";
import type { DecodeTask, FromDecodeThread } from "./decode-apart.ts";
import { InputFile } from "./input-file.ts";
import { measured } from "./scan.ts";

const CHUNKS_AHEAD = 6;

const { file: lent, target, tallies } = workerData as DecodeTask;
const port = parentPort as MessagePort;
const post: (message: FromDecodeThread, buffers?: ArrayBuffer[]) => void = port.postMessage.bind(port);
const answers = on(port, "message");
const conventions = new Conventions(target.options);
conventions.add(tallies);
conventions.close();

const [file, decoder] = [InputFile.borrow(lent), new Decoder(target, conventions, false)];
try {
  let sent = 0;
  for await (const sized of measured(decoder.decode(file.bytes()), decoder, file)) {
    const chunk = toSend(sized.chunk, target);
    post({ chunk, sizeBytes: sized.sizeBytes }, buffersOf(chunk, target));
    if (++sent >= CHUNKS_AHEAD) await answers.next();
  }
  post(null);
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  post({ failure: error.message });
}
