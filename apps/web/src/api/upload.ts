import type { Upload } from "millrace/router";

/** Streams a file to the server. Unlike `fetch`, XMLHttpRequest tells how much has been sent. */
export function uploadFile(file: File, onProgress: (share: number) => void): Promise<Upload> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/uploads?name=${encodeURIComponent(file.name)}`);
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 0);
    request.onerror = () => reject(new Error(`The connection was lost while sending ${file.name}.`));
    request.onload = () => {
      if (request.status < 300) return resolve(request.response as Upload);
      const refusal = request.response as { error?: string } | null;
      reject(new Error(refusal?.error ?? `The server refused ${file.name} with status ${request.status}.`));
    };
    request.send(file);
  });
}
