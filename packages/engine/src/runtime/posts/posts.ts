import { precedes } from "../../columns/batch.ts";
import { isLoadedTable, type JobPlan } from "../../plan/plan.ts";
import { waitsForQuery } from "../../plan/upstream.ts";
import { findNamed, indexOfName } from "../../same-name.ts";
import { unknownName } from "../parameters.ts";
import type { FailedEvent, RunContext } from "../run-context.ts";
import type { Input } from "../run-options.ts";
import type { Wiring } from "../wiring/wire-operators.ts";
import { refused, type LookupAnswer, type Post, type PostAnswer, type Refused } from "./answers.ts";
import type { PointWrite, WriteAnswer } from "./answers.ts";
import { Conditions } from "./conditions.ts";
import { PointWrites } from "./points/point-writes.ts";
import { watchPort } from "./port-watch.ts";
import { PostedStream, type StreamHost } from "./posted-stream.ts";
import { parseKey, readRow, tableReadersOf, type TableReader } from "./table-readers.ts";

const MAX_KEY_LENGTH = 255;
/** How long a request waits for the run to start and recover, and a lookup for the writes before it. */
const MAX_WAIT_MS = 10_000;

const STARTING = refused("unavailable", "The job is still starting, or recovering its state");
const ENDED = refused("unavailable", "The job is stopping, or has stopped");
const PAUSED = refused("unavailable", "The job is paused");
const NO_STREAMS = refused("unknown", "No stream takes points in this run: start it with HTTP as a stream's input");
const BEHIND = refused("unavailable", "The job has not yet applied all the posts that it has answered");

/** A run's side of `post` and `lookup`. The streams that take posts share one clock, which moves when somebody waits. */
export class Posts implements StreamHost {
  /** In the order that their events have at equal times. */
  private readonly streams: PostedStream[] = [];
  private readonly afterQuery = new Set<PostedStream>();
  private readonly conditions = new Conditions();
  private wiring: Wiring | null = null;
  private tables: TableReader[] = [];
  private writes: PointWrites | null = null;
  private hasReplayed = false;
  private hasEnded = false;

  constructor(
    private readonly plan: JobPlan,
    private readonly context: RunContext,
  ) {}

  /** The same inputs, with a source in place of each `http`. */
  bind(inputs: Readonly<Record<string, Input>>): Record<string, Input> {
    const sources = this.plan.nodes.filter((node) => node.kind === "source").filter((node) => !isLoadedTable(node));
    const bound = Object.entries(inputs).map(([name, input]): [string, Input] => {
      if (input.kind !== "http") return [name, input];
      const node = findNamed(sources, name);
      // Whoever binds the inputs says what is wrong with it.
      if (!node) return [name, input];
      const stream = new PostedStream(node, this.context.options.slackMs, this);
      this.streams.push(stream);
      return [name, { kind: "source", source: stream.source, witness: stream.tracker }];
    });
    return Object.fromEntries(bound);
  }

  /** Before the first step of any operator. */
  attach(wiring: Wiring): void {
    const { durability } = this.context;
    this.wiring = wiring;
    this.tables = tableReadersOf(wiring);
    this.streams.sort((a, b) => wiring.sourceNumberOf(a.node) - wiring.sourceNumberOf(b.node));
    for (const stream of this.streams) {
      const { node, tracker, source } = stream;
      source.heartbeats.raiseFloor(wiring.portOf(node).frontier.time);
      watchPort(wiring.portOf(node), ({ frontier }) => {
        source.heartbeats.raiseFloor(frontier.time);
        this.conditions.check();
      });
      if (!node.reply) continue;
      watchPort(wiring.portOf(node.reply), (batch) => tracker.replied(batch));
      if (waitsForQuery(node.reply, this.plan.groups)) this.afterQuery.add(stream);
    }
    for (const stream of this.streams) stream.open(durability);
    if (this.streams.length > 0)
      for (const { port } of this.tables) if (port) watchPort(port, () => this.conditions.check());
    void durability.replayed.then(() => {
      this.hasReplayed = true;
      this.conditions.check();
    });
  }

  post(name: string, post: Post): Promise<PostAnswer> {
    const stream = this.streamNamed(name);
    if (!stream) return Promise.resolve(this.unknownStream(name));
    const invalid = whyInvalid(post);
    if (invalid) return Promise.resolve(refused("invalid", invalid));
    if (!this.hasReplayed || !stream.isRecovered) return this.postOnceRecovered(stream, post);
    return new Promise((resolve) => stream.post(post, this.refusal, resolve));
  }

  async writePoints(write: PointWrite): Promise<WriteAnswer> {
    if (this.streams.length === 0) return NO_STREAMS;
    const invalid = whyInvalidKey(write.idempotencyKey);
    if (invalid) return refused("invalid", invalid);
    if (!this.isReady && !(await this.conditions.until(() => this.isReady, MAX_WAIT_MS)))
      return this.hasEnded ? ENDED : STARTING;
    return (this.writes ??= new PointWrites(this.streams)).write(write, this.refusal);
  }

  async lookup(name: string, texts: readonly string[]): Promise<LookupAnswer> {
    if (!(await this.conditions.until(() => this.isReady, MAX_WAIT_MS))) return this.hasEnded ? ENDED : STARTING;
    const table = findNamed(this.tables, name);
    if (!table) return refused("unknown", unknownName("table", name, namesOf(this.tables)).message);
    const key = parseKey(table, texts);
    if (!Array.isArray(key)) return key;
    const writers = this.streams.filter(({ node }) => table.writers.has(node));
    const applied = await Promise.all(writers.map((stream) => this.applied(stream, table)));
    return applied.every(Boolean) ? readRow(table, key) : BEHIND;
  }

  failed(event: FailedEvent, cause: string): void {
    for (const { tracker } of this.streams) tracker.failed(event, cause);
  }

  end(): void {
    this.hasEnded = true;
    for (const stream of this.streams) stream.end();
    this.conditions.close();
  }

  awaitsReply(stream: PostedStream, time: number): void {
    this.passEvent(stream, time, this.afterQuery.has(stream));
  }

  recovered(): void {
    this.conditions.check();
  }

  private get isReady(): boolean {
    return this.hasReplayed && this.streams.every(({ isRecovered }) => isRecovered);
  }

  /** Why the run takes no posts at present. */
  private get refusal(): Refused | null {
    const { control, memory } = this.context;
    if (this.hasEnded || control.isStopping) return ENDED;
    if (control.isPaused) return PAUSED;
    return memory.refusal === null ? null : refused("unavailable", memory.refusal);
  }

  private async postOnceRecovered(stream: PostedStream, post: Post): Promise<PostAnswer> {
    if (await this.conditions.until(() => this.hasReplayed && stream.isRecovered, MAX_WAIT_MS))
      return this.post(stream.node.name, post);
    return this.hasEnded ? ENDED : STARTING;
  }

  /** Moves every stream as far as an event needs, and no further: at equal times, streams declared earlier go first. */
  private passEvent(origin: PostedStream, time: number, closesInstant: boolean): void {
    const place = this.streams.indexOf(origin);
    this.streams.forEach(({ source }, at) => source.owe(closesInstant || at < place ? time + 1 : time));
  }

  /** Resolves once the table has every write of the stream's posts that have been answered by now. */
  private applied(stream: PostedStream, { port, waitsForQuery }: TableReader): Promise<boolean> | boolean {
    const time = stream.answeredUpTo;
    if (port === null || time < port.frontier.time || time === -Infinity) return true;
    const source = (this.wiring as Wiring).portOf(stream.node);
    let lastOrder: number | undefined;
    const isApplied = (): boolean => {
      if (source.frontier.time < time) return false;
      lastOrder ??= waitsForQuery ? Infinity : source.frontier.order - 1;
      return precedes(time, lastOrder, port.frontier);
    };
    if (isApplied()) return true;
    this.passEvent(stream, time, waitsForQuery);
    return this.conditions.until(isApplied, MAX_WAIT_MS);
  }

  private streamNamed(name: string): PostedStream | undefined {
    const names = this.streams.map(({ node }) => node.name);
    return this.streams[indexOfName(names, name)];
  }

  private unknownStream(name: string): Refused {
    const names = this.streams.map(({ node }) => node.name).join(", ");
    const others = names ? `These do: ${names}` : "None does: start the run with HTTP as a stream's input";
    return refused("unknown", `No stream "${name}" takes posts in this run. ${others}`);
  }
}

function whyInvalid({ body, idempotencyKey }: Post): string | null {
  return whyInvalidKey(idempotencyKey) ?? (body.some((byte) => byte > 0x20) ? null : "The body is empty");
}

function whyInvalidKey(key: string | undefined): string | null {
  const fits = key === undefined || (key.length > 0 && key.length <= MAX_KEY_LENGTH);
  return fits ? null : `An idempotency key must have from 1 to ${MAX_KEY_LENGTH} characters`;
}

function namesOf(items: readonly { name: string }[]): string[] {
  return items.map(({ name }) => name);
}
