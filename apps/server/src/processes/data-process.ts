import { explain, pageOfCut, readCut, readSnapshotCut } from "@millrace/engine";
import { once } from "node:events";
import { getPriority, setPriority } from "node:os";
import { answerOf } from "../failure.ts";
import type { DataQuestion, FromDataProcess } from "./ask-data-process.ts";
import { followServer } from "./follow-server.ts";
import { sendToServer } from "./job-process.ts";

/** Any more, and a busy machine would starve the answer. */
const NICENESS = 4;

const send = (message: FromDataProcess): Promise<void> => sendToServer(message);

async function readBatch(wanted: number): Promise<Uint8Array | string> {
  const [[{ batch }]] = (await Promise.all([once(process, "message"), send({ wanted })])) as [
    [{ batch: Uint8Array | string }],
    unknown,
  ];
  return batch;
}

async function answer(question: DataQuestion): Promise<unknown> {
  if (question.kind === "why") {
    const { compiled, params, about, replay, log, isBesideRun } = question;
    // A replay takes a whole core, which the running job must have first.
    if (isBesideRun) setPriority(Math.max(getPriority(), NICENESS));
    return explain(compiled, params, about, { readBatch, replay, log });
  }
  const { state, table, query } = question;
  return pageOfCut(await ("dataDir" in state ? readSnapshotCut(state.dataDir) : readCut(state.cutFile)), table, query);
}

followServer();
process.once("message", (question: DataQuestion) => {
  void answerOf(() => answer(question)).then(send);
});
