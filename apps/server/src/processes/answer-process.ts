import { describeJob, inspectBatch } from "@millrace/engine";
import { failureOf, type Answer } from "../failure.ts";
import type { Question } from "./ask-process.ts";
import { followServer } from "./follow-server.ts";
import { sendToServer } from "./job-process.ts";

function answer(question: Question): Answer {
  const { compiled, params } = question;
  try {
    if (question.kind === "describe") return { value: describeJob(compiled, params) };
    return { value: inspectBatch(compiled, params, question.batch) };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

followServer();
process.once("message", (question: Question) => void sendToServer(answer(question)));
