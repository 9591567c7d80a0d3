/*
 * In a durable run a reply counts only once it is in the log. Until then its call keeps its place and its key, so a
 * call that a crash makes run again can't see the work of one that had to come after it.
 *
 * A replay takes the replies in the log's order, which under ATSI is the order of the output, and calls nothing. When
 * it ends, the calls that are left without a reply go out under their old ids.
 */
import { performance } from "node:perf_hooks";
import { conformRecord, Misfit } from "../../columns/conform.ts";
import { UsageError } from "../../errors.ts";
import { CallError } from "../../invocation/call-error.ts";
import type { Ticket } from "../../invocation/dispatcher.ts";
import type { Call, CallGate, Invoker } from "../../invocation/invoker.ts";
import type { ResultValues } from "../../invocation/results.ts";
import type { InvokeNode } from "../../plan/plan.ts";
import type { Stateful } from "../../storage/saved.ts";
import type { Channel, Durability } from "../durability/durability.ts";

type SavedFailure = { readonly message: string; readonly stack?: string } | null;

interface Reply {
  readonly number: number;
  readonly result: ResultValues;
  readonly failure: SavedFailure;
  readonly keepsOrder: boolean;
}

/** Logged before any write below this number goes out, so a receipt past it can't stem from this log. */
interface Allowance {
  readonly allowed: number;
}

export interface SavedCalls {
  readonly admitted: number;
  readonly allowed: number;
  readonly keepsOrder: boolean;
  /** The calls that haven't left yet. A row has the event's columns, and once answered the result's. */
  readonly calls: readonly (Pick<Call, "number" | "time" | "order"> & {
    readonly row: Readonly<Record<string, unknown>>;
    readonly isAnswered: boolean;
    readonly failure: SavedFailure;
  })[];
  readonly nextReply: Reply | null;
}

/** The calls of one invoke operator in a durable run. */
export class LoggedCalls implements CallGate, Stateful<SavedCalls> {
  /** No call goes out while this is above 0. */
  holds = 0;
  private readonly channel: Channel<Reply | Allowance>;
  private readonly writes: boolean;
  private readonly unreleased = new Map<number, Call>();
  private readonly started = new Map<number, Ticket<Call>>();
  private unsent: Ticket<Call>[] = [];
  /** Taken from the log, and waiting for its event to be replayed. */
  private nextReply: Reply | null = null;
  private allowed = 0;
  private asked = 0;

  constructor(
    durability: Durability,
    private readonly node: InvokeNode,
    private readonly invoker: Invoker,
  ) {
    const { target } = node.invocation;
    this.writes = target.kind === "sql" && target.sql.writes;
    invoker.gate = this;
    this.channel = durability.channel(`replies:${node.name}`);
    durability.keep(`invoke:${node.name}`, this);
  }

  /** While it is, the log says when a call is admitted, and not the scheme. */
  get isReplaying(): boolean {
    return this.channel.isReplaying || this.nextReply !== null;
  }

  /** The calls below this number have their replies in the log. */
  get settled(): number {
    const { dispatcher } = this.invoker;
    return dispatcher.oldestUnfinished?.number ?? dispatcher.admitted;
  }

  /** As things will stand once the log has been replayed. */
  logged(): { settled: number; allowed: number } {
    const entries = [...(this.nextReply ? [this.nextReply] : []), ...this.channel.pending()];
    const answered = new Set(entries.flatMap((entry) => ("number" in entry ? [entry.number] : [])));
    let { settled } = this;
    const isAnswered = (number: number): boolean =>
      number < this.invoker.dispatcher.admitted && this.unreleased.get(number)?.result !== null;
    while (answered.has(settled) || isAnswered(settled)) settled++;
    return { settled, allowed: entries.findLast((entry) => "allowed" in entry)?.allowed ?? this.allowed };
  }

  noteAdmitted(call: Call): void {
    this.unreleased.set(call.number, call);
  }

  noteReleased(calls: readonly Call[]): void {
    for (const { number } of calls) this.unreleased.delete(number);
  }

  start(ticket: Ticket<Call>): void {
    this.started.set(ticket.number, ticket);
    this.unsent.push(ticket);
  }

  answer({ number }: Ticket<Call>, result: ResultValues, failure: CallError | null): void {
    // A call that a stop has cut off is no result. It goes out again when the run resumes.
    if (failure && this.invoker.setup.patience.givingUp.isRaised) return;
    const { keepsOrder } = this.invoker.dispatcher;
    this.channel.append({ number, result, failure: saveFailure(failure), keepsOrder });
  }

  /** Finishes up to `limit` calls whose replies are durable. `admit` lets one more event in, if it can. */
  takeReplies(limit: number, admit: () => boolean): boolean {
    const { dispatcher } = this.invoker;
    let taken = 0;
    for (let entry; taken < limit && (entry = this.nextReply ?? this.channel.take()); taken++) {
      if ("allowed" in entry) {
        this.allowed = entry.allowed;
        continue;
      }
      this.nextReply = entry;
      while (dispatcher.admitted <= entry.number) {
        this.follow(entry);
        if (!admit()) return taken > 0;
      }
      this.finish(entry);
      this.nextReply = null;
    }
    return taken > 0;
  }

  /** Gives the calls that may go out now. `known` events have reached the operator so far. */
  takeSendable(known: number): Ticket<Call>[] {
    if (this.isReplaying) {
      if (this.unsent.length > 2 * this.started.size) this.unsent = [...this.started.values()];
      return [];
    }
    if (this.holds > 0) return [];
    if (this.writes && known > Math.max(this.asked, this.allowed))
      this.channel.append({ allowed: (this.asked = known) });
    const unsent = this.unsent.filter(({ number }) => this.started.has(number));
    const limit = this.writes ? this.allowed : Infinity;
    this.unsent = unsent.filter(({ number }) => number >= limit);
    return unsent.filter(({ number }) => number < limit);
  }

  save(): SavedCalls {
    const { admitted, keepsOrder } = this.invoker.dispatcher;
    const resultFields = this.node.fields.slice(this.node.inputs[0].fields.length);
    const calls = Array.from(this.unreleased.values(), ({ number, time, order, event, result, failure }) => ({
      number,
      time,
      order,
      row: { ...event, ...(result && Object.fromEntries(resultFields.map(({ name }, at) => [name, result[at]]))) },
      isAnswered: result !== null,
      failure: result && saveFailure(failure),
    }));
    return { admitted, allowed: this.allowed, keepsOrder, calls, nextReply: this.nextReply };
  }

  restore(saved: SavedCalls): void {
    const { invoker, node } = this;
    const eventFields = node.inputs[0].fields;
    this.follow(saved);
    for (const { number, time, order, row, isAnswered, failure } of saved.calls) {
      const whole = conformRecord(node.fields, row);
      if (whole instanceof Misfit) {
        throw new UsageError(`An event that waits for its call in "${node.name}" doesn't fit the code: ${whole.cause}`);
      }
      const event = Object.freeze(Object.fromEntries(eventFields.map(({ name }) => [name, whole[name]])));
      const result = isAnswered ? node.fields.slice(eventFields.length).map(({ name }) => whole[name]) : null;
      const call = { number, event, time, order, arrivedMs: performance.now(), result, failure: null };
      invoker.dispatcher.skipTo(number);
      this.noteAdmitted(call);
      invoker.admit(call);
      if (result) this.finish({ number, result, failure });
    }
    invoker.dispatcher.skipTo(saved.admitted);
    this.allowed = saved.allowed;
    this.nextReply = saved.nextReply;
  }

  private follow({ keepsOrder }: { keepsOrder: boolean }): void {
    const { dispatcher, setup } = this.invoker;
    dispatcher.orderBy(keepsOrder ? setup.settings().reorderQueue : null);
  }

  private finish({ number, result, failure }: Omit<Reply, "keepsOrder">): void {
    const ticket = this.started.get(number);
    if (!ticket) throw new Error(`The log has a reply to call ${number} of "${this.node.name}", which isn't under way`);
    this.started.delete(number);
    this.invoker.finish(ticket, result, failure && new CallError("permanent", failure.message, failure));
  }
}

function saveFailure(failure: CallError | null): SavedFailure {
  return failure && { message: failure.message, stack: failure.details.stack };
}
