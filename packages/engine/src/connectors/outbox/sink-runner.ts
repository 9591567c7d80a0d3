import { performance } from "node:perf_hooks";
import { setImmediate } from "node:timers/promises";
import { SINK_DEFAULTS, type SinkStatus } from "@millrace/shared";
import { messageOf, systemCodeOf, UsageError } from "../../errors.ts";
import { StorageError } from "../../storage/storage-error.ts";
import { SinkError } from "../sinks/sink-error.ts";
import { Courier, type Route } from "./courier.ts";
import { Interruption, Signal } from "./signal.ts";

const FIRST_RETRY_MS = 50;
const LONGEST_RETRY_MS = 10_000;
const LONGEST_RETRY_AFTER_MS = 3_600_000;
/** Dead-lettering makes this much room at once, since it breaks off the write that is under way. */
const KEPT_SHARE = 0.75;
const NO_ROOM_FOR_LETTERS = "Its dead letters have reached max-dead-bytes: send them again, or discard them";

export interface RunnerEvents {
  onProgress(): void;
  onTrouble(status: SinkStatus): void;
  onFailure(error: unknown): void;
}

interface Errand {
  readonly needsSink: boolean;
  run(): Promise<void>;
  reject(error: unknown): void;
}

/** Keeps one sink going beside the job: it connects, delivers, backs off, and dead-letters past the bound. */
export class SinkRunner {
  readonly signal = new Signal();
  readonly courier: Courier;
  /** Since when it has done nothing but fail. */
  failingSinceMs: number | null = null;
  lastError: SinkStatus["lastError"] = null;
  private readonly errands: Errand[] = [];
  private errand: Errand | null = null;
  private loop: Promise<void> = Promise.resolve();
  private hasTried = false;
  private isHalted = false;
  private retryAtMs = 0;
  private backOffMs = FIRST_RETRY_MS;

  constructor(
    readonly route: Route,
    private readonly events: RunnerEvents,
  ) {
    const isUnwanted = (): boolean => this.isHalted || (this.overflows && !this.errand);
    this.courier = new Courier(route, (work) => this.signal.unless(isUnwanted, work));
  }

  get lag(): number {
    return Math.max(0, this.route.outbox.end - this.route.record.next);
  }

  get isDone(): boolean {
    return this.lag === 0 && this.hasTried && !this.errand && this.errands.length === 0;
  }

  /** Dead-lettering holds up the job only if the disk can't keep up with it. */
  get isBlocking(): boolean {
    return this.courier.reader.waitingBytes >= this.maxBytes * (this.deadLettersWhenFull ? 2 : 1);
  }

  get deadLettersWhenFull(): boolean {
    return this.route.settings.whenFull === "dead-letter" && this.courier.hasRoomForLetters;
  }

  /** For messages. */
  get title(): string {
    return `The sink "${this.route.record.name}" (${this.route.record.label})`;
  }

  start(): void {
    this.loop = this.work().catch((error: unknown) => {
      this.isHalted = true;
      this.events.onFailure(error);
    });
  }

  /** Breaks off whatever is under way. */
  async halt(): Promise<void> {
    this.isHalted = true;
    this.signal.notify();
    await this.loop;
    this.refuseErrands(new Error("the run ended first"));
    await this.courier.destination.close();
  }

  /** Does the work between two deliveries. It gets one attempt, without waiting out the back-off. */
  runErrand<Result>(work: () => Promise<Result>, { needsSink = true } = {}): Promise<Result> {
    if (this.isHalted) return Promise.reject(new UsageError("The run has ended"));
    return new Promise((resolve, reject) => {
      this.errands[needsSink ? "push" : "unshift"]({ needsSink, run: () => work().then(resolve), reject });
      if (needsSink) this.retryAtMs = 0;
      this.signal.notify();
    });
  }

  status(): SinkStatus {
    const { record, outbox, letters } = this.route;
    const { destination, reader } = this.courier;
    const working = !destination.isOpen ? "connecting" : this.lag > 0 ? "delivering" : "idle";
    return {
      name: record.name,
      output: record.output,
      label: record.label,
      state: this.isHalted ? "closed" : this.failingSinceMs === null ? working : "retrying",
      position: record.next,
      lag: this.lag,
      waitingBytes: reader.waitingBytes,
      isBlocking: this.isBlocking,
      oldest: destination.sink.isExactlyOnce ? null : outbox.start,
      deadLetters: letters.length,
      lastError: this.lastError,
    };
  }

  private get maxBytes(): number {
    return this.route.settings.maxBytes ?? SINK_DEFAULTS.maxBytes;
  }

  private get overflows(): boolean {
    return this.deadLettersWhenFull && this.courier.reader.waitingBytes > this.maxBytes;
  }

  private async work(): Promise<void> {
    await this.courier.reader.peek(1);
    while (!this.isHalted) {
      try {
        await this.step();
      } catch (error) {
        await this.backOff(error);
      }
      this.errand = null;
      this.events.onProgress();
      // A sink that answers at once mustn't starve the job.
      await setImmediate();
    }
  }

  private async step(): Promise<void> {
    const { courier, signal, errands } = this;
    const notices = signal.count;
    if (this.overflows) {
      const cause = this.failingSinceMs === null ? "" : `: ${this.lastError?.message}`;
      return courier.evict(KEPT_SHARE * this.maxBytes, `more than ${this.maxBytes} bytes were waiting${cause}`);
    }
    if (errands.length > 0 && (courier.destination.isOpen || !errands[0].needsSink))
      return (this.errand = errands.shift() as Errand).run();
    if (performance.now() < this.retryAtMs) return signal.wait(this.retryAtMs - performance.now());
    if (!courier.destination.isOpen) {
      await courier.connect();
      this.hasTried ||= courier.destination.isOpen;
    } else if (await courier.deliver()) this.recover();
    else if (this.lag === 0 && this.failingSinceMs !== null) this.recover();
    else if (notices === signal.count) await signal.wait();
  }

  private recover(): void {
    const wasFailing = this.failingSinceMs !== null;
    [this.failingSinceMs, this.backOffMs] = [null, FIRST_RETRY_MS];
    if (wasFailing) this.events.onTrouble(this.status());
  }

  private async backOff(error: unknown): Promise<void> {
    await this.courier.destination.close();
    if (error instanceof Interruption && !this.isHalted) return;
    this.refuseErrands(error);
    if (error instanceof Interruption) return;
    if (error instanceof StorageError) throw error;
    const cause = messageOf(error) || (systemCodeOf(error) ?? "an unknown error");
    const message = this.courier.hasRoomForLetters ? cause : `${cause}. ${NO_ROOM_FOR_LETTERS}`;
    const isNews = this.failingSinceMs === null || message !== this.lastError?.message;
    this.lastError = { message, atMs: Date.now() };
    const { kind, retryAfterMs = 0 } = error instanceof SinkError ? error : ({} as Partial<SinkError>);
    if (kind === "conflict") throw new SinkError(kind, `${this.title} can't go on: ${message}`);
    if (kind === "setup" && this.route.record.isNew) throw new UsageError(`${this.title} can't be used: ${message}`);
    this.hasTried = true;
    this.failingSinceMs ??= performance.now();
    const jitteredMs = this.backOffMs * (0.5 + Math.random() / 2);
    this.retryAtMs = performance.now() + Math.max(jitteredMs, Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS));
    this.backOffMs = Math.min(2 * this.backOffMs, LONGEST_RETRY_MS);
    if (isNews) this.events.onTrouble(this.status());
  }

  private refuseErrands(cause: unknown): void {
    const error = new Error(`${this.title} didn't take it all: ${messageOf(cause)}`, { cause });
    for (const errand of [this.errand, ...this.errands.splice(0)]) errand?.reject(error);
  }
}
