import type { FixedScheme, InvocationSettings, ReorderQueueName } from "@millrace/shared";
import { createReorderQueue, type ReorderQueue } from "./reorder/reorder-queue.ts";

/*
 * Decides when calls start and when their results leave.
 *
 *   admit ──► waits for its key ──► in flight ──► reorder queue ──► released
 *            └──────────── unfinished ───────┘    (not for ATSI)
 *
 * STSI admits a call only when none is unfinished. ATSI and OPATSI admit up to the bounds; ATSI releases each result
 * as it comes, and OPATSI by the calls' numbers. A call whose key is taken waits for the one before it, and then
 * takes over that one's place in flight.
 */

export type OrderingKey = string | number | bigint;

export interface Ticket<Call> {
  readonly number: number;
  readonly call: Call;
  readonly key: OrderingKey | null;
  nextOfKey: Ticket<Call> | null;
  /** Its neighbours among the unfinished calls. */
  older: Ticket<Call> | null;
  newer: Ticket<Call> | null;
}

export class Dispatcher<Call> {
  inFlight = 0;
  queueDepth = 0;
  peakInFlight = 0;
  peakQueueDepth = 0;
  outOfOrder = 0;
  /** The number that the next call will get. */
  admitted = 0;
  private releasedCount = 0;
  private released: Call[] = [];
  private oldest: Ticket<Call> | null = null;
  private newest: Ticket<Call> | null = null;
  private readonly lastOfKey = new Map<OrderingKey, Ticket<Call>>();
  private queueName: ReorderQueueName | null = null;
  /** Null while results leave in no order. */
  private queue: ReorderQueue<Ticket<Call>> | null = null;

  /** `start` must lead to `finish`, but not before it has returned. */
  constructor(private readonly start: (ticket: Ticket<Call>) => void) {}

  /** No call that is yet to be released comes before this one. */
  get oldestUnfinished(): Call | undefined {
    return this.oldest?.call;
  }

  get keepsOrder(): boolean {
    return this.queue !== null;
  }

  /** Whether a call may be admitted now. A new way of ordering waits until the calls under the old one are done. */
  hasRoom(scheme: FixedScheme, { reorderQueue, maxInFlight, maxQueued }: InvocationSettings): boolean {
    const queueName = scheme === "atsi" ? null : reorderQueue;
    this.orderBy(queueName);
    if (scheme === "stsi" || queueName !== this.queueName) return this.oldest === null;
    return this.inFlight < maxInFlight && this.admitted - this.releasedCount <= maxQueued;
  }

  /** With null, results leave as they come. It has no effect while a call is unfinished. */
  orderBy(queueName: ReorderQueueName | null): void {
    if (this.oldest !== null || queueName === this.queueName) return;
    this.queueName = queueName;
    this.queue = queueName && createReorderQueue(queueName);
  }

  /** Counts the calls below this number as released, as they were before a restart. */
  skipTo(number: number): void {
    this.releasedCount += number - this.admitted;
    this.admitted = number;
  }

  admit(call: Call, key: OrderingKey | null): void {
    const ticket: Ticket<Call> = {
      number: this.admitted++,
      call,
      key,
      nextOfKey: null,
      older: this.newest,
      newer: null,
    };
    if (this.newest) this.newest.newer = ticket;
    else this.oldest = ticket;
    this.newest = ticket;

    const before = key === null ? undefined : this.lastOfKey.get(key);
    if (key !== null) this.lastOfKey.set(key, ticket);
    if (before) {
      before.nextOfKey = ticket;
      return;
    }
    this.peakInFlight = Math.max(this.peakInFlight, ++this.inFlight);
    this.start(ticket);
  }

  finish(ticket: Ticket<Call>): void {
    const { older, newer, key, nextOfKey } = ticket;
    if (older) older.newer = newer;
    else this.oldest = newer;
    if (newer) newer.older = older;
    else this.newest = older;
    // A dead ticket in the old heap would keep every later one alive.
    ticket.older = ticket.newer = ticket.nextOfKey = null;

    if (older) this.outOfOrder++;
    if (older && this.queue) {
      this.queue.enqueue(ticket);
      this.peakQueueDepth = Math.max(this.peakQueueDepth, ++this.queueDepth);
    } else this.release(ticket);

    if (nextOfKey) return this.start(nextOfKey);
    if (key !== null) this.lastOfKey.delete(key);
    this.inFlight--;
  }

  takeReleased(): Call[] {
    const { released } = this;
    this.released = [];
    return released;
  }

  /** Releases a call, and those that waited for it. */
  private release(first: Ticket<Call>): void {
    for (let ticket: Ticket<Call> | undefined = first; ticket; ticket = this.queue?.dequeue(this.releasedCount)) {
      if (ticket !== first) this.queueDepth--;
      this.released.push(ticket.call);
      this.releasedCount++;
    }
  }
}
