import { InspectedBatch, type CompiledJob } from "@millrace/engine";
import type { PartRequest, ReplaySettings } from "@millrace/shared";
import { answerOf } from "../failure.ts";
import { followServer } from "../processes/follow-server.ts";
import { sendToServer } from "../processes/job-process.ts";

export type Inquiry =
  { kind: "summary" } | { kind: "part"; request: PartRequest } | { kind: "replay"; settings: ReplaySettings };

export interface InspectorQuestion {
  compiled: CompiledJob;
  params: Record<string, string>;
  bytes: Uint8Array;
  inquiry: Inquiry;
}

/** The batch that was asked about last, whose other parts are likely to be next. */
let latest: { bytes: Uint8Array; batch: InspectedBatch } | null = null;

async function workOut({ compiled, params, bytes, inquiry }: InspectorQuestion): Promise<unknown> {
  if (!latest || Buffer.compare(latest.bytes, bytes) !== 0) {
    latest = { bytes, batch: new InspectedBatch(compiled, params, bytes) };
  }
  const { batch } = latest;
  if (inquiry.kind === "summary") return batch.summary;
  return inquiry.kind === "part" ? batch.part(inquiry.request) : (await batch.replay(inquiry.settings)).trace;
}

followServer();
process.on("message", (question: InspectorQuestion) => {
  void answerOf(() => workOut(question)).then(sendToServer);
});
