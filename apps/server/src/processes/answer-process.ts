import { describeJob, diffState, inspectBatch } from "@millrace/engine";
import { failureOf, type Answer } from "../failure.ts";
import type { Question } from "./ask-process.ts";
import { followServer } from "./follow-server.ts";
import { sendToServer } from "./job-process.ts";

async function answer(question: Question): Promise<Answer> {
  const { compiled, params } = question;
  try {
    if (question.kind === "describe") return { value: describeJob(compiled, params) };
    if (question.kind === "diff") return { value: await diffState(question.dataDir, compiled, params) };
    return { value: inspectBatch(compiled, params, question.batch) };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

followServer();
process.once("message", (question: Question) => void answer(question).then(sendToServer));
