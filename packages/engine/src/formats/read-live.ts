import { Decoder } from "./decoder.ts";
import { streamTarget, tableTarget } from "./request.ts";
import type { DecodedChunk, ReadRequest, TableRequest, Target } from "./request.ts";
import { Conventions } from "./values/convention.ts";

/** Rows in the order of their arrival. A complete record is never held back for more input. */
export function readLive(bytes: AsyncIterable<Uint8Array>, request: ReadRequest): AsyncIterable<DecodedChunk> {
  return decodeLive(bytes, streamTarget(request));
}

/** A table's rows, key columns first, from any input format or a state dump. */
export function readTableBytes(bytes: AsyncIterable<Uint8Array>, request: TableRequest): AsyncIterable<DecodedChunk> {
  return decodeLive(bytes, tableTarget(request));
}

export function decodeLive(bytes: AsyncIterable<Uint8Array>, target: Target): AsyncIterable<DecodedChunk> {
  return new Decoder(target, new Conventions(target.options), true).decode(bytes);
}
