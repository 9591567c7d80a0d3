import { failureOf } from "../failure.ts";
import { followServer } from "../processes/follow-server.ts";
import { sendToServer } from "../processes/job-process.ts";
import { contestOf, WritesNotAllowed } from "./plan-contest.ts";
import { presetContest } from "./presets/preset-contest.ts";
import type { Order, Report } from "./protocol.ts";
import { runContest } from "./run-contest.ts";

const report: (report: Report) => Promise<void> = sendToServer;

function fail(error: unknown): void {
  void report({ kind: "failed", failure: failureOf(error), needsWrites: error instanceof WritesNotAllowed });
}

async function compare({ request, scratchDir }: Order): Promise<void> {
  // A cancel kills this process, so its databases and sorted input must lie where they are removed afterwards.
  process.env.TMPDIR = process.env.TEMP = scratchDir;
  const contest = "preset" in request ? await presetContest(request) : contestOf(request);
  await runContest(contest, scratchDir, {
    onProgress: (progress) => report({ kind: "progress", progress }),
    onResult: (result) => report({ kind: "result", result }),
  });
  await report({ kind: "finished" });
}

followServer();
process.on("uncaughtException", fail);
process.once("message", (order: Order) => void compare(order).catch(fail));
