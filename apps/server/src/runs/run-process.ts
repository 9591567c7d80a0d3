import { describeJob, UsageError } from "@millrace/engine";
import { failureOf, type Answer, type Failure } from "../failure.ts";
import { followServer } from "../processes/follow-server.ts";
import { sendToServer } from "../processes/job-process.ts";
import { HostedRun } from "./hosted-run.ts";
import type { FromRun, RunOrder, RunRequests, ToRun } from "./protocol.ts";

const send: (message: FromRun) => Promise<void> = sendToServer;
let run: HostedRun | undefined;

async function start(order: RunOrder): Promise<void> {
  const description = describeJob(order.compiled, order.params);
  void send({ kind: "described", description });
  run = new HostedRun(order, description, send);
  await run.complete();
}

async function answer(name: keyof RunRequests, argument: unknown): Promise<Answer> {
  try {
    if (!run) throw new UsageError("The job could not be started");
    return { value: await run[name](argument as never) };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

async function end(failure: Failure | null): Promise<void> {
  await send({ kind: "ended", failure });
  // Timers that the job has left must not keep the process, but what it has printed should get out.
  process.stdout.write("", () => process.stderr.write("", () => process.exit()));
}

function fail(error: unknown): void {
  void end(failureOf(error));
}

followServer();
process.on("uncaughtException", fail);
process.on("message", (message: ToRun) => {
  if (message.kind === "start") start(message.order).then(() => end(null), fail);
  else if (message.kind === "stop") run?.stop();
  else if (message.kind === "link") run?.link.onMessage(message.message);
  else
    void answer(message.name, message.argument).then((given) =>
      send({ kind: "answer", id: message.id, answer: given }),
    );
});
