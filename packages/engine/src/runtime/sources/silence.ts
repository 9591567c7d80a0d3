import { performance } from "node:perf_hooks";
import type { SourceNode } from "../../plan/plan.ts";
import type { RunContext } from "../run-context.ts";
import { arrivalTime, type Gate } from "./gate.ts";

const DEFAULT_IDLE_TIMEOUT_MS = 1000;
/** A stream whose timestamps are this near to the wall clock is taken to follow it. */
const NEAR_WALL_CLOCK_MS = 60_000;
/** How often a silent stream's time is moved on. In a durable run each time costs a sync. */
const HEARTBEAT_MS = 10;
const DURABLE_HEARTBEAT_MS = 50;
/** How long an event that ends an outage waits for another to bear it out. */
const CONFIRMATION_MS = 1000;

/** What a stream's events have shown of its time. */
export type Pace = "unheard" | "wall-clock" | "own";

/** A stream after all its logged events. */
export interface QuietStream {
  readonly watermark: number;
  readonly slackMs: number;
  /** It holds a suspect that silence is enough to let in. */
  readonly holdsTimely: boolean;
}

/** Logs that a silent live stream's time moves on, so that rows expire and other streams aren't held up. */
export class Silence {
  pace: Pace = "unheard";
  private sinceMs = 0;
  /** The time that the stream had reached when it fell silent, once that has been asked for. */
  private reached: number | null = null;
  /** It has had no event since the run started or went on after a pause, and so may be far behind the wall clock. */
  private isStale = true;
  private logged = { time: -Infinity, at: -Infinity };

  constructor(
    private readonly context: RunContext,
    private readonly node: SourceNode,
    private readonly gate: Gate,
  ) {}

  /** Events that came at `at` have brought the stream to this time. */
  heard(time: number, at: number): void {
    this.pace = isNear(time, at) ? "wall-clock" : "own";
    this.restart();
    this.isStale = false;
  }

  /** Time in which the run took no input wasn't idle. */
  restart(): void {
    this.sinceMs = performance.now();
    this.reached = null;
    this.isStale = true;
  }

  pass(stream: QuietStream): void {
    const { wakeups, clock, durability } = this.context;
    const isTimed = this.node.timeField !== null;
    if (isTimed && this.gate.waitingEntries > 0) return;
    const [nowMs, at] = [performance.now(), arrivalTime()];
    if (stream.holdsTimely) {
      if (nowMs >= this.heldSinceMs + CONFIRMATION_MS) return this.gate.append({ kind: "release", at });
      wakeups.at(this.heldSinceMs + CONFIRMATION_MS);
    }
    if (!isTimed) clock.arrivalLeadMs = Math.max(clock.arrivalLeadMs, stream.watermark - at);
    const time = isTimed ? this.idleTime(stream, nowMs) : at + clock.arrivalLeadMs;
    if (time === null) return;
    const periodMs = durability.isDurable ? DURABLE_HEARTBEAT_MS : HEARTBEAT_MS;
    // An event of another stream waits until this one is past it.
    const isAwaited = this.logged.at <= clock.heardAt;
    if (durability.isDurable && !isAwaited && at < this.logged.at + periodMs)
      return wakeups.at(nowMs + this.logged.at + periodMs - at);
    if (time > Math.max(this.logged.time, stream.watermark)) this.gate.append({ kind: "silence", time });
    this.logged = { time: Math.max(time, this.logged.time), at };
    wakeups.at(nowMs + (at <= clock.heardAt ? 1 : periodMs));
  }

  private get heldSinceMs(): number {
    return Math.max(this.sinceMs, this.gate.arrivedMs);
  }

  /** Null while silence says nothing about time. */
  private idleTime({ watermark, slackMs }: QuietStream, nowMs: number): number | null {
    const { wakeups, options, clock } = this.context;
    const { idleTimeoutMs = DEFAULT_IDLE_TIMEOUT_MS } = options;
    const { pace } = this;
    const othersAreLive = isNear(clock.latest, Date.now());
    const followsClock = pace === "unheard" ? othersAreLive : pace === "wall-clock";
    if (!followsClock && options.idleTimeoutMs === undefined) return null;
    const idleFromMs = this.sinceMs + idleTimeoutMs;
    if (nowMs < idleFromMs) {
      wakeups.at(idleFromMs);
      return null;
    }
    // One that has shown no time of its own follows the other streams, as far behind as a silent one would be.
    const following = clock.latest - (othersAreLive ? idleTimeoutMs : 0) - slackMs;
    if (pace === "unheard") return following;
    const own = (this.reached ??= watermark) + Math.floor(nowMs - idleFromMs);
    return this.isStale && othersAreLive && pace === "wall-clock" ? Math.max(own, following) : own;
  }
}

function isNear(time: number, wallClock: number): boolean {
  return Math.abs(time - wallClock) < NEAR_WALL_CLOCK_MS;
}
