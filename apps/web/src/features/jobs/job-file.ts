import type { Job, Language } from "millrace/router";
import { client } from "../../api/trpc.ts";
import { formatBytes } from "../../common/format.ts";
import { saveFile } from "../../common/save-file.ts";

/** No server takes more. One that takes less says so itself. */
const MOST_BYTES = 64 * 2 ** 20;

export const JOB_FILE_TYPES = ".ts,.mts,.js,.mjs,.cql,.sql";

/** Null for a file that isn't a job's code. */
export function languageOfFile(name: string): Language | null {
  return /\.m?[tj]s$/i.test(name) ? "typescript" : /\.[cs]ql$/i.test(name) ? "cql" : null;
}

export function withoutExtension(name: string): string {
  return name.replace(/(\.[^.]+)?(\.gz)?$/i, "");
}

export async function importJob(file: File): Promise<Job> {
  const language = languageOfFile(file.name);
  if (!language) throw new Error(`${file.name} is not a job: its name should end in .ts or .cql.`);
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is too large for a job's code: ${formatBytes(file.size)}.`);
  const source = decode(new Uint8Array(await file.arrayBuffer()), file.name);
  return client.jobs.create.mutate({ nameHint: withoutExtension(file.name), language, source });
}

function decode(bytes: Uint8Array, name: string): string {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${name} is not UTF-8 text. Save it as UTF-8, and import it again.`);
  }
}

/** Downloads the code as a file that `millrace run` takes. */
export function exportSource(name: string, language: Language, source: string): void {
  saveFile(`${name}.${language === "cql" ? "cql" : "ts"}`, source);
}
