import { acceptTestCase, describeJob, diffState, makeTestCase, runTestCase } from "@millrace/engine";
import { answerOf } from "../failure.ts";
import type { Question, Reply } from "./ask-process.ts";
import { followServer } from "./follow-server.ts";
import { sendToServer } from "./job-process.ts";

function workOut(question: Question): unknown {
  const { compiled } = question;
  switch (question.kind) {
    case "describe":
      return describeJob(compiled, question.params);
    case "diff":
      return diffState(question.dataDir, compiled, question.params);
    case "makeCase":
      return makeTestCase(compiled, question.params, question.batch, question.name);
    case "runCase":
      return runTestCase(compiled, question.testCase);
    case "acceptCase":
      return acceptTestCase(compiled, question.testCase);
  }
}

followServer();
process.once("message", (question: Question) => {
  void sendToServer({ hasBegun: true } satisfies Reply);
  void answerOf(() => workOut(question)).then(sendToServer);
});
