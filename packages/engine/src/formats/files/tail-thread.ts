// The thread that scans a file's tail: see split-scan.ts.
import { parentPort, workerData } from "node:worker_threads";
import { Decoder } from "../decoder.ts";
import type { DecodedChunk } from "../request.ts";
import { Conventions } from "../values/convention.ts";
import { InputFile } from "./input-file.ts";
import { measured, scanChunks } from "./scan.ts";
import type { TailResult, TailTask } from "./split-scan.ts";

async function* whileClean(chunks: AsyncIterable<DecodedChunk>): AsyncGenerator<DecodedChunk> {
  for await (const chunk of chunks) {
    if (chunk.rejected.length > 0) throw new Error("The tail has a bad record");
    yield chunk;
  }
}

const { path, from, to, target, header, memoryBytes } = workerData as TailTask;
const file = await InputFile.open(path, target.label);
const decoder = new Decoder(target, new Conventions(target.options), false);
const source = measured(whileClean(decoder.decodeBelow(header, file.bytes(from, to))), decoder, file);
const scan = await scanChunks(source, decoder, memoryBytes, from / to).finally(() => file.close());

const arrays = (scan.chunks ?? []).flatMap(({ chunk }) => [chunk.lines, ...chunk.rows.columns]);
const buffers = arrays.filter((array) => array instanceof Float64Array).map(({ buffer }) => buffer as ArrayBuffer);
parentPort?.postMessage({ scan, tallies: decoder.conventions.tallies } satisfies TailResult, [...new Set(buffers)]);
