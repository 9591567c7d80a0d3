import { constants, createReadStream, openSync, type Stats } from "node:fs";
import { Socket } from "node:net";
import { Readable } from "node:stream";
import { readLive, type ReadRequest } from "../../../formats/index.ts";
import type { Feed } from "./feed.ts";

/** Live input in any file format. It is opened only when it is read. */
export function bytesFeed(open: () => AsyncIterable<Uint8Array>, request: ReadRequest, restarts?: boolean): Feed {
  let bytes: AsyncIterable<Uint8Array> | undefined;
  return {
    kind: "live",
    label: request.label,
    restarts,
    read: () => readLive((bytes = open()), request),
    close: () => void (bytes instanceof Readable && bytes.destroy()),
  };
}

/** A read of a silent FIFO that waits on a thread can't be called off, and would keep the process alive. */
export function openPipe(path: string, stats: Stats): Readable {
  if (!stats.isFIFO()) return createReadStream(path);
  return new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), readable: true, writable: false });
}
