import { createOutputEncoder } from "../../formats/index.ts";
import type { Delivery, SinkTarget } from "../connector.ts";

const encode = createOutputEncoder();
const decoder = new TextDecoder();

/** A row's stable id. It is ASCII, so that a header can hold it. */
export function rowId({ jobId, output }: Pick<SinkTarget, "jobId" | "output">, number: number): string {
  return `${jobId}:${encodeURIComponent(Buffer.from(output).toString())}:${number}`;
}

/** Each row as an output line that opens with its `id`, without the line break. */
export function rowMessages(target: Pick<SinkTarget, "jobId" | "output">, delivery: Delivery): string[] {
  const lines = decoder.decode(encode([{ ...delivery, from: 0, to: delivery.rows.length }])).split("\n");
  return lines.slice(0, -1).map((line, at) => `{"id":"${rowId(target, delivery.first + at)}",${line.slice(1)}`);
}
