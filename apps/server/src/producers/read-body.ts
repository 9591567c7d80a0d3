import type { IncomingMessage } from "node:http";
import { gunzip } from "node:zlib";
import { systemCodeOf } from "../system-error.ts";
import type { Respond } from "./job-line.ts";
import { errorReply, type Reply } from "./messages.ts";

const MAX_BODY_BYTES = 8 * 2 ** 20;

/** Calls `use` with the plain body, or `refuse`, or neither if the producer goes away before its end. */
export function readBody(
  request: IncomingMessage,
  use: (body: Buffer) => void,
  refuse: Respond,
  maxBytes = MAX_BODY_BYTES,
): void {
  const encoding = request.headers["content-encoding"]?.toLowerCase() ?? "identity";
  const isZipped = encoding === "gzip" || encoding === "x-gzip";
  if (!isZipped && encoding !== "identity") return refuse(errorReply(415, "The only Content-Encoding taken is gzip"));
  if (Number(request.headers["content-length"]) > maxBytes) return refuse(tooLarge(maxBytes));
  const chunks: Buffer[] = [];
  let sizeBytes = 0;
  request.on("data", (chunk: Buffer) => {
    if (sizeBytes > maxBytes) return;
    sizeBytes += chunk.length;
    if (sizeBytes <= maxBytes) return void chunks.push(chunk);
    chunks.length = 0;
    refuse(tooLarge(maxBytes));
  });
  request.on("end", () => {
    if (sizeBytes > maxBytes) return;
    const body = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
    if (!isZipped) {
      const looksZipped = body[0] === 0x1f && body[1] === 0x8b;
      return looksZipped ? refuse(errorReply(400, "The body is gzip, so it needs Content-Encoding: gzip")) : use(body);
    }
    gunzip(body, { maxOutputLength: maxBytes }, (error, plain) => {
      if (!error) use(plain);
      else if (systemCodeOf(error) === "ERR_BUFFER_TOO_LARGE") refuse(tooLarge(maxBytes));
      else refuse(errorReply(400, `The body is not valid gzip: ${error.message}`));
    });
  });
}

function tooLarge(maxBytes: number): Reply {
  const size = maxBytes < 2 ** 20 ? `${maxBytes} bytes` : `${maxBytes / 2 ** 20} MiB`;
  return errorReply(413, `A post can have at most ${size}, also once it is unzipped`);
}
