import { fork, type ChildProcess } from "node:child_process";
import { writeSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";

const TAIL_LENGTH = 4096;
const DRAIN_LIMIT_MS = 1000;
const ENVELOPE = "millrace";
const LAST_WORDS = "Millrace ended this process: ";

/** The server's end of a child process that runs job code. */
export class JobProcess<Sent, Received> {
  /** Resolves once the process is gone, with how it ended, worded for a process that wasn't expected to. */
  readonly ended: Promise<string>;
  private readonly child: ChildProcess;
  private printedTail = "";

  constructor(entry: URL, onMessage: (message: Received) => void, onPrint?: (bytes: Buffer) => void) {
    const env = { ...process.env };
    delete env.MILLRACE_TOKEN;
    this.child = fork(entry, [String(process.pid)], {
      env,
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    this.child.on("message", (envelope: { [ENVELOPE]?: Received } | null) => {
      // Job code, or a library that it uses, may call process.send too.
      if (envelope?.[ENVELOPE]) onMessage(envelope[ENVELOPE]);
    });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.on("data", (bytes: Buffer) => {
        this.printedTail = (this.printedTail + bytes.toString()).slice(-TAIL_LENGTH);
        onPrint?.(bytes);
      });
    }
    this.ended = new Promise((resolve) => {
      const end = (): void => resolve(this.describeEnd());
      this.child.on("error", (error) => resolve(`The job's process failed: ${error.message}`));
      this.child.on("close", end);
      // A process that the job started may keep the pipes open.
      this.child.on("exit", () => void delay(DRAIN_LIMIT_MS, null, { ref: false }).then(end));
    });
  }

  send(message: Sent): void {
    // If the process is gone, `ended` tells of it.
    this.child.send(message as object, () => {});
  }

  kill(): void {
    this.child.kill("SIGKILL");
  }

  private describeEnd(): string {
    if (this.printedTail.includes("heap out of memory")) return "The job ran out of memory";
    const at = this.printedTail.lastIndexOf(LAST_WORDS);
    if (at >= 0) return this.printedTail.slice(at + LAST_WORDS.length).split("\n")[0];
    const { exitCode, signalCode } = this.child;
    return `The job's process ended early, ${signalCode ? `by ${signalCode}` : `with status ${exitCode}`}`;
  }
}

/** The child's end. Resolves once the message has left the process. */
export function sendToServer(message: object): Promise<void> {
  return new Promise((resolve) => process.send?.({ [ENVELOPE]: message }, () => resolve()));
}

/** In the child, on any thread: ends the process as a crash would, and tells the server why. */
export function dieOf(cause: string): void {
  try {
    writeSync(2, `\n${LAST_WORDS}${cause}\n`);
  } finally {
    process.kill(process.pid, "SIGKILL");
  }
}
