import { setTimeout as delay } from "node:timers/promises";
import { familyOf, type ProcessState } from "../processes.ts";
import { Random } from "../random.ts";
import type { Studio } from "../studio.ts";

export function jobProcessOf(server: Studio["server"]): ProcessState | undefined {
  return familyOf(server.pid()).find(({ command }) => command.includes("run-process"));
}

/** Sends SIGKILL to the job's process, the server or both, at random moments that include those of a recovery. */
export class Killer {
  readonly counts = { job: 0, server: 0, both: 0 };
  private readonly random = new Random(20_260_101);

  constructor(
    private readonly server: Studio["server"],
    private readonly meanGapMs: number,
  ) {}

  async killFor(durationMs: number): Promise<void> {
    const endMs = performance.now() + durationMs;
    for (;;) {
      const gapMs = -this.meanGapMs * Math.log(1 - this.random.share());
      if (performance.now() + gapMs > endMs) return delay(Math.max(0, endMs - performance.now()));
      await delay(gapMs);
      await this.kill(this.random.pick(["job", "job", "server", "both"] as const));
    }
  }

  private async kill(victim: keyof Killer["counts"]): Promise<void> {
    if (victim !== "server") {
      const job = jobProcessOf(this.server);
      if (!job) return;
      process.kill(job.pid, "SIGKILL");
    }
    if (victim !== "job") {
      await this.server.kill();
      await this.server.restart();
    }
    this.counts[victim]++;
  }
}
