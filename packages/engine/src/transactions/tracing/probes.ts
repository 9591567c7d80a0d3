import { Attempts } from "../graph/attempts.ts";
import { NONE, Status, type Graph } from "../graph/graph.ts";
import { Repair } from "../graph/repair.ts";
import { BEFORE_OPERATIONS } from "../program/program.ts";
import { clockMs, Logged, type TraceLog } from "./trace-log.ts";

/*
 * A replay runs the same schedulers as a job, and hears of what they do through these. A job never makes one, so its
 * code has no branch for tracing: graphs get subclasses of two parts, and the serial loop is generated with calls.
 */

/** Every run of a vertex goes through Attempts, and every verdict on a transaction through Repair. */
export function probedParts(log: TraceLog, graph: Graph): { Attempts: typeof Attempts; Repair: typeof Repair } {
  class ProbedAttempts extends Attempts {
    override run(vertex: number, attempt: number): number {
      const startMs = clockMs();
      const status = super.run(vertex, attempt);
      const kind = status < Status.failed ? Logged.ran : status === Status.failed ? Logged.failed : Logged.withheld;
      log.add(kind, startMs, vertex, attempt, graph.input[attempt]);
      return status;
    }

    override withhold(vertex: number): void {
      super.withhold(vertex);
      log.add(Logged.withheld, clockMs(), vertex, vertex, graph.input[vertex]);
    }
  }

  class ProbedRepair extends Repair {
    override sweep(): number {
      const startMs = clockMs();
      const revoked = super.sweep();
      log.add(Logged.sweep, startMs);
      return revoked;
    }

    override publish(...given: Parameters<Repair["publish"]>): number {
      const [transaction] = given;
      const { verdicts } = log.memory;
      const [before, failedAt] = [verdicts[transaction] - 1, graph.failedAt[transaction]];
      if (before === NONE && failedAt !== NONE) log.add(Logged.abort, clockMs(), failedAt);
      if (before !== NONE && failedAt === NONE) log.add(Logged.revoke, clockMs(), before);
      verdicts[transaction] = failedAt + 1;
      return super.publish(...given);
    }
  }

  return { Attempts: ProbedAttempts, Repair: ProbedRepair };
}

/** What a traced serial loop calls. */
export class SerialProbe {
  private startMs = 0;

  constructor(private readonly log: TraceLog) {}

  begin(from: number): void {
    if (from === 0) this.log.add(Logged.serial, clockMs());
  }

  enter(): void {
    this.startMs = clockMs();
  }

  leave(transaction: number, site: number, item: number): void {
    this.log.add(Logged.ranSerially, this.startMs, transaction, site, item);
  }

  fail(transaction: number, site: number, item: number): void {
    if (site !== BEFORE_OPERATIONS) this.log.add(Logged.failedSerially, this.startMs, transaction, site, item);
  }
}
