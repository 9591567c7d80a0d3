import type { Upload } from "millrace/router";
import { serverPath } from "./server-path.ts";
import { formatBytes } from "../common/format.ts";
import { client } from "./trpc.ts";

/** Streams a file to the server. Unlike `fetch`, XMLHttpRequest tells how much has been sent. */
export async function uploadFile(
  file: File,
  onProgress: (share: number) => void,
  signal?: AbortSignal,
): Promise<Upload> {
  // A browser that is still sending takes the server's refusal for a lost connection.
  const { maxUploadBytes } = await client.info.query();
  if (file.size > maxUploadBytes) {
    throw new Error(
      `${file.name} is larger than the limit of ${formatBytes(maxUploadBytes)}. Raise that with serve --max-upload`,
    );
  }
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open("POST", serverPath(`/uploads?name=${encodeURIComponent(file.name)}`));
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 0);
    request.onerror = () => reject(new Error(`The connection was lost while sending ${file.name}.`));
    request.onload = () => {
      if (request.status < 300) return resolve(request.response as Upload);
      const refusal = request.response as { error?: string } | null;
      reject(new Error(refusal?.error ?? `The server refused ${file.name} with status ${request.status}.`));
    };
    request.onabort = () => reject(new Error(`Sending ${file.name} was cancelled.`));
    signal?.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
