import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from "node:worker_threads";
import { messageOf, ThreadDeath } from "../errors.ts";
import { LINE_WORDS, sharedInt32 } from "./shared-arrays.ts";
import { Waiter } from "./waiter.ts";

/*
 * The coordinating thread (thread 0) runs one task at a time, on itself and on the workers:
 *
 *   coordinator:  open the door, count up ROUND ── task ── close the door ── wait until it is empty
 *   worker:            sees ROUND change ── enters if the door is open ── task ── leaves
 *
 * Most tasks hand out their work piece by piece, so a worker that the system is slow to wake is simply not waited for.
 */
const ROUND = 0;
const TASK = 1;
const MAIL = 2;
const CRASHED = 3;
/** The round that the door is open for. A late worker can get in before ROUND announces it. */
const OPEN_ROUND = 4;
/** CLOSED, or 0, plus the number of workers inside. */
const DOOR = LINE_WORDS;
const FINISHED = LINE_WORDS + 1;
const CLOSED = 1 << 30;

export interface WorkerSetup<Data> {
  readonly thread: number;
  readonly threads: number;
  readonly control: Int32Array;
  readonly mailbox: MessagePort;
  readonly data: Data;
}

/** The coordinator's side of the worker threads. With one thread it has no workers, and tasks simply run. */
export class Pool {
  threads = 1;
  /** Changes when the workers are replaced, which then know nothing of earlier mail. */
  generation = 0;
  readonly waiter = new Waiter(() => {
    this.checkWorkers();
    if (this.workers.some(({ worker }) => isDead(worker))) throw new ThreadDeath("A worker thread ran out of memory");
  });
  private control = newControl();
  private workers: { worker: Worker; mailbox: MessagePort }[] = [];

  constructor(
    private readonly script: URL | null = null,
    private readonly data: unknown = null,
  ) {}

  async resize(threads: number): Promise<void> {
    if (threads === this.threads) return;
    await this.close();
    const started = await Promise.allSettled(
      Array.from({ length: threads - 1 }, (_, at) => this.start(at + 1, threads)),
    );
    for (const outcome of started) if (outcome.status === "rejected") throw outcome.reason;
    this.threads = threads;
    this.waiter.setThreads(threads);
  }

  /** Every worker gets the message before its next task. */
  send(message: unknown): void {
    for (const { mailbox } of this.workers) mailbox.postMessage(message);
    Atomics.add(this.control, MAIL, 1);
  }

  /** Runs `ownShare` here while workers run the task. With `everyone`, each worker runs it exactly once. */
  run(task: number, everyone: boolean, ownShare: () => void): void {
    if (this.workers.length === 0) return ownShare();
    const { control } = this;
    Atomics.store(control, TASK, task);
    Atomics.store(control, FINISHED, 0);
    Atomics.store(control, OPEN_ROUND, Atomics.load(control, ROUND) + 1);
    Atomics.store(control, DOOR, 0);
    Atomics.add(control, ROUND, 1);
    Atomics.notify(control, ROUND);
    ownShare();
    if (everyone) this.waitFor(FINISHED, this.workers.length);
    Atomics.or(control, DOOR, CLOSED);
    this.waitFor(DOOR, CLOSED);
    this.checkWorkers();
  }

  async close(): Promise<void> {
    const { workers } = this;
    this.workers = [];
    this.threads = 1;
    this.generation++;
    this.control = newControl();
    for (const { mailbox } of workers) mailbox.close();
    await Promise.all(workers.map(({ worker }) => worker.terminate()));
  }

  private start(thread: number, threads: number): Promise<void> {
    if (this.script === null) throw new Error("This pool has no script for workers");
    const { port1, port2 } = new MessageChannel();
    const workerData: WorkerSetup<unknown> = {
      thread,
      threads,
      control: this.control,
      mailbox: port2,
      data: this.data,
    };
    const worker = new Worker(this.script, { workerData, transferList: [port2], execArgv: [] });
    this.workers.push({ worker, mailbox: port1 });
    return new Promise((resolve, reject) => {
      worker.once("message", () => resolve());
      worker.on("error", reject);
      worker.once("exit", () => reject(new Error("A worker thread ended while it loaded the job")));
    });
  }

  private waitFor(cell: number, wanted: number): void {
    for (let seen; (seen = Atomics.load(this.control, cell)) !== wanted;)
      this.waiter.untilChanged(this.control, cell, seen);
  }

  private checkWorkers(): void {
    if (Atomics.load(this.control, CRASHED) === 0) return;
    const causes = this.workers.map(({ mailbox }) => receiveMessageOnPort(mailbox)?.message as string | undefined);
    throw new ThreadDeath(`A worker thread failed: ${causes.find(Boolean) ?? "it ended"}`);
  }
}

/** A worker's side of the pool. It never returns. */
export function serveTasks(
  { control, mailbox }: WorkerSetup<unknown>,
  waiter: Waiter,
  handlers: { receive(message: unknown): void; run(task: number): void },
): never {
  const crash = (cause: string): void => {
    mailbox.postMessage(cause);
    Atomics.store(control, CRASHED, 1);
  };
  process.once("exit", () => crash("the job's code ended it"));
  let mailRead = 0;
  let lastRun = 0;
  for (let announced = 0; ;) {
    if (!waiter.spin(control, ROUND, announced)) Atomics.wait(control, ROUND, announced);
    announced = Atomics.load(control, ROUND);
    if (!enter(control)) continue;
    const round = Atomics.load(control, OPEN_ROUND);
    if (round !== lastRun) {
      lastRun = round;
      try {
        for (; mailRead < Atomics.load(control, MAIL); mailRead++)
          handlers.receive(receiveMessageOnPort(mailbox)?.message);
        handlers.run(Atomics.load(control, TASK));
      } catch (error) {
        crash(messageOf(error));
      }
      Atomics.add(control, FINISHED, 1);
    }
    Atomics.sub(control, DOOR, 1);
    Atomics.notify(control, DOOR);
  }
}

/**
 * A worker whose heap is full is stopped without running any more code, and its events can't reach a coordinator that
 * is blocked. Node then gives its idle time as −1.
 */
function isDead(worker: Worker): boolean {
  return worker.performance.eventLoopUtilization().idle < 0;
}

function enter(control: Int32Array): boolean {
  for (;;) {
    const inside = Atomics.load(control, DOOR);
    if (inside >= CLOSED) return false;
    if (Atomics.compareExchange(control, DOOR, inside, inside + 1) === inside) return true;
  }
}

function newControl(): Int32Array {
  const control = sharedInt32(2 * LINE_WORDS);
  control[DOOR] = CLOSED;
  return control;
}
