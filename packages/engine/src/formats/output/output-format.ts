import type { OutputFormat } from "@millrace/shared";

export function formatOfPath(path: string): OutputFormat {
  return /\.csv$/i.test(path) ? "csv" : "jsonl";
}
