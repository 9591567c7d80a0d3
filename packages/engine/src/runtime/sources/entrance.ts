import { isDeepStrictEqual } from "node:util";
import type { GeneratorChange, GeneratorStatus } from "@millrace/shared";
import type { Bookmark } from "../../connectors/connector.ts";
import { InputError, UsageError } from "../../errors.ts";
import type { SourceNode } from "../../plan/plan.ts";
import { trimmed } from "../durability/saved-rows.ts";
import type { RunContext } from "../run-context.ts";
import { isSameInput, withOrigin, type Count, type Origin, type Tuning } from "./entries.ts";
import type { Arrival, Feed } from "./feeds/feed.ts";
import { arrivalTime, type Gate } from "./gate.ts";
import { checkOrigin, originOf } from "./origins.ts";
import { Reader } from "./reader.ts";
import { covers, minus, NO_RECORDS, RecordsAhead } from "./records-ahead.ts";

/** How far a durable run reads on while the log is being synced. */
const LIVE_ENTRIES_AHEAD = 512;
const POSITIONS_AHEAD = 8;
const ROWS_AHEAD = 131_072;

/** Reads a feed into its stream's gate. */
export class Entrance {
  /** Records that wait at the source, if it tells. */
  backlog: number | null = null;
  /** Why the source is disconnected. */
  trouble: string | null = null;
  /** A replay waits for a file to be read. */
  isRereading = false;
  private origin!: Origin;
  private reader: Reader | null = null;
  private ahead = new RecordsAhead(NO_RECORDS);
  /** The last that a generator gave. */
  private bookmark: Bookmark | undefined;
  private closing: Promise<unknown> | null = null;

  constructor(
    private readonly context: RunContext,
    private readonly node: SourceNode,
    private readonly feed: Feed,
    private readonly gate: Gate,
  ) {}

  get generator(): GeneratorStatus | undefined {
    return this.feed.tuner?.status(this.tuning);
  }

  async open(): Promise<void> {
    const { context, node, feed, gate } = this;
    const pending = gate.open();
    const needsOld = pending.some(({ kind }) => kind === "position");
    this.origin = await originOf(context, node, feed, gate.logged.origin);
    if (needsOld || !context.control.isStopping) checkOrigin(node, gate.logged, this.origin, needsOld);
    if (!feed.witness && pending.some((entry) => entry.kind === "arrival" && entry.note !== undefined))
      throw new UsageError(`The stream "${node.name}" has posts to replay. Resume it with the input that it had`);
    feed.tuner?.check(this.tuning);
    if (!isSameInput(gate.taken.origin, this.origin)) return;
    this.ahead = new RecordsAhead(gate.taken);
    this.bookmark = gate.taken.bookmark;
  }

  /** Called whenever the run starts to take input: after its replay, and after a pause. */
  resume(): void {
    const { gate, feed } = this;
    if (gate.logged.hasEnded) return;
    this.logOrigin();
    const tuning = this.tuning && feed.tuner?.inForce(this.tuning);
    if (tuning && tuning !== this.tuning) gate.append({ kind: "tuned", tuning });
    // A paced generator mustn't make up for the time that has passed.
    if (feed.kind === "generated") void this.reader?.close();
    if (feed.kind === "generated" || this.reader === null) this.reader = this.newReader();
    if (feed.kind !== "live") this.logPosition();
  }

  /** Events that have been made but not logged are dropped, and made anew after the change. */
  changeGenerator(change: GeneratorChange): void {
    const { gate, feed, node, context } = this;
    if (!feed.tuner) throw new UsageError(`The stream "${node.name}" isn't fed by a generator`);
    if (gate.logged.hasEnded || context.control.isStopping || this.closing)
      throw new UsageError(`The generator of "${node.name}" has ended`);
    const tuning = feed.tuner.changed(this.tuning, change, gate.logged.rows);
    this.logOrigin();
    gate.append({ kind: "tuned", tuning });
    void this.reader?.close();
    this.reader = this.newReader();
    context.wakeups.now();
  }

  /** Reads one arrival, if there is one and the log isn't too far behind. Null if the input is silent. */
  read(): boolean | null {
    const { gate, feed } = this;
    if (gate.logged.hasEnded) return false;
    const most = !this.context.durability.isDurable ? 1 : feed.kind === "live" ? LIVE_ENTRIES_AHEAD : POSITIONS_AHEAD;
    if (gate.waitingEntries >= most || gate.waitingRows >= ROWS_AHEAD) return false;
    const reader = this.reader as Reader;
    const arrival = reader.take();
    if (arrival) this.log(arrival);
    if (!reader.isDrained) return arrival ? true : reader.isSkipping ? false : null;
    if (reader.isSkipping) throw this.tooShort();
    gate.append({ kind: "end", at: arrivalTime() });
    return true;
  }

  /** Logs what has been read already. Unless the run is only suspended, that ends the input. */
  stop(): boolean {
    const { gate, context, reader } = this;
    if (gate.logged.hasEnded) return false;
    const arrival = context.durability.isDurable && this.feed.kind !== "live" ? null : reader?.takeReady();
    if (arrival) this.log(arrival);
    if (context.durability.isDurable) return Boolean(arrival);
    context.clock.wasCutShort ||= !reader?.hasEnded;
    this.close().catch(() => {});
    gate.append({ kind: "end", at: arrivalTime() });
    return true;
  }

  /** The records up to a logged position. Undefined while a replay reads them again, and null once it can go on. */
  recordsUpTo(position: Count): Arrival | null | undefined {
    this.isRereading = !covers(this.ahead.end, position);
    if (!this.isRereading) return this.ahead.takeUpTo(position);
    const reader = (this.reader ??= this.newReader());
    // The event after the logged ones may be the one that a generator threw on.
    const arrival = reader.take(this.feed.kind !== "generated");
    if (arrival) this.hold(arrival);
    else if (reader.isDrained) throw this.tooShort();
    return arrival ? null : undefined;
  }

  async close(): Promise<void> {
    const { feed, reader } = this;
    this.closing ??= (async () => {
      const closed = feed.close?.();
      const cleaned = reader?.close();
      await Promise.all([closed, feed.kind === "file" && cleaned]);
    })();
    await this.closing;
  }

  private get tuning(): Tuning | undefined {
    const { origin, tuning } = this.gate.logged;
    return tuning && this.origin && isSameInput(origin, this.origin) ? tuning : undefined;
  }

  private logOrigin(): void {
    const { gate, origin } = this;
    if (!isDeepStrictEqual(gate.logged.origin, origin)) gate.append({ kind: "opened", origin });
  }

  private newReader(): Reader {
    const { feed, gate, context, bookmark } = this;
    const logged = withOrigin(gate.logged, this.origin);
    if (feed.kind === "live")
      return new Reader(feed.read(logged.bookmark), feed.restarts ? logged : NO_RECORDS, context.wakeups);
    const start = { rows: (bookmark as { rows: number } | undefined)?.rows ?? 0, rejected: 0 };
    return new Reader(feed.read(bookmark, gate.stretches(this.origin)), minus(this.ahead.end, start), context.wakeups);
  }

  private log(arrival: Arrival): void {
    if (this.feed.kind !== "live") {
      this.hold(arrival);
      return this.logPosition();
    }
    const { rows, rejected, lines, bookmark, heartbeat, note, acknowledge, backlog = null, trouble = null } = arrival;
    this.backlog = backlog;
    if (trouble !== this.trouble) this.context.options.onSourceTrouble?.(this.feed.label, trouble);
    this.trouble = trouble;
    const at = arrivalTime();
    if (rows.length > 0) this.context.clock.heardAt = at;
    else if (!rejected?.length && [bookmark, heartbeat, note, acknowledge].every((part) => part === undefined)) return;
    this.gate.append(
      { kind: "arrival", at, rows: trimmed(rows), rejected, lines, bookmark, heartbeat, note },
      acknowledge,
    );
  }

  private hold(arrival: Arrival): void {
    this.bookmark = arrival.bookmark ?? this.bookmark;
    if (arrival.rows.length > 0 || arrival.rejected?.length) this.ahead.add(arrival);
  }

  private logPosition(): void {
    const { gate, bookmark } = this;
    const { end } = this.ahead;
    if (covers(end, gate.logged) && !covers(gate.logged, end))
      gate.append({ kind: "position", rows: end.rows, rejected: end.rejected, bookmark });
  }

  private tooShort(): InputError {
    const { rows, rejected } = this.gate.logged;
    return new InputError(`${this.feed.label} ends before the ${rows + rejected} records that were read of it before`);
  }
}
