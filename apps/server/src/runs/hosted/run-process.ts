import { describeJob, ThreadDeath, UsageError } from "@millrace/engine";
import { failureOf, type Answer, type Failure } from "../../failure.ts";
import { followServer } from "../../processes/follow-server.ts";
import { dieOf } from "../../processes/job-process.ts";
import type { RunOrder, RunRequests, ToRun } from "../protocol.ts";
import { HostedRun } from "./hosted-run.ts";
import { ServerLine } from "./server-line.ts";

const pulse = followServer();
const server = new ServerLine();
let run: HostedRun | undefined;

async function start(order: RunOrder): Promise<void> {
  pulse.start(order.batchDeadlineMs);
  const description = describeJob(order.compiled, order.options.params);
  void server.send({ kind: "built", description });
  run = new HostedRun(order, description.topology, server, pulse);
  await run.complete();
}

async function answer(name: keyof RunRequests, argument: unknown): Promise<Answer> {
  try {
    if (!run) throw new UsageError("The job could not be started");
    await run.started;
    return { value: await run[name](argument as never) };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

async function end(failure: Failure | null): Promise<void> {
  await server.send({ kind: "ended", failure });
  // Timers that the job has left must not keep the process, but what it has printed should get out.
  process.stdout.write("", () => process.stderr.write("", () => process.exit()));
}

function fail(error: unknown): void {
  if (error instanceof ThreadDeath) dieOf(error.message);
  else void end(failureOf(error));
}

function receive(message: ToRun): void {
  switch (message.kind) {
    case "link":
      return run?.link.onMessage(message.message);
    case "start":
      return void start(message.order).then(() => end(null), fail);
    case "stop":
      return run?.stop(message.willGoOn);
    case "pause":
      return run?.setPaused(message.isPaused);
    case "synced":
      return server.synced();
    case "request":
      void answer(message.name, message.argument).then((given) =>
        server.send({ kind: "answer", id: message.id, answer: given }),
      );
  }
}

process.on("uncaughtException", fail);
process.on("message", receive);
