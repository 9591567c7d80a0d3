import { JobModule } from "@millrace/engine";
import { PREVIEW_LIMITS, type ConsoleLine, type PreviewResult } from "@millrace/shared/preview";
import { diagnosticsOf } from "../failure.ts";
import { JobProcess } from "../processes/job-process.ts";
import { MAX_LINE_CHARACTERS } from "./console-capture.ts";
import { GRACE_MS, LOOPING, type PreviewAnswer, type PreviewMessage, type PreviewTask } from "./protocol.ts";

/** For a process whose own watch has failed to end it. */
const LAST_RESORT_MS = GRACE_MS + 5000;
/** A process that has grown beyond this isn't worth keeping. */
const MAX_KEPT_BYTES = 384 * 2 ** 20;

function leavesClean({ compiled }: PreviewTask, answer: PreviewAnswer): boolean {
  if (compiled.scriptFile === undefined || !("outcome" in answer)) return false;
  return answer.outcome.failure === null && answer.residentBytes <= MAX_KEPT_BYTES;
}

/**
 * A process that gets ready ahead of time. It ends with a TypeScript job's preview, so that nothing of that job is seen
 * by the next. CQL leaves nothing behind, so after it the process can be kept, with all that V8 has compiled.
 */
export class PreviewProcess {
  /** Also resolves if the process ends first. */
  readonly ready: Promise<unknown>;
  /** Or is about to. */
  hasEnded = false;
  private readonly child: JobProcess<PreviewTask, PreviewMessage>;
  private console: PreviewResult["console"] = { lines: [], isCut: false };
  private onAnswer: (answer: PreviewAnswer) => void = () => {};

  constructor() {
    let onReady: (value?: unknown) => void;
    this.ready = new Promise((resolve) => (onReady = resolve));
    const onMessage = (message: PreviewMessage): void => {
      if (message.kind === "ready") return onReady();
      if (message.kind === "line") return this.print(message.line);
      this.onAnswer(message.answer);
    };
    this.child = new JobProcess(new URL("./preview-main.js", import.meta.url), onMessage, (bytes) =>
      this.printRaw(bytes),
    );
    void this.child.ended.then(() => onReady((this.hasEnded = true)));
  }

  async run(task: PreviewTask): Promise<Omit<PreviewResult, "elapsedMs">> {
    const console = (this.console = { lines: [], isCut: false });
    const answered = new Promise<PreviewAnswer>((resolve) => (this.onAnswer = resolve));
    this.child.send(task);
    await this.ready;
    let isOverdue = false as boolean;
    const timer = setTimeout(() => {
      isOverdue = true;
      void this.end();
    }, task.timeLimitMs + LAST_RESORT_MS);
    const ending = await Promise.race([answered, this.child.ended]);
    clearTimeout(timer);

    if (typeof ending !== "string") {
      if (!leavesClean(task, ending)) await this.end();
      if ("outcome" in ending) return { outcome: ending.outcome, diagnostics: [], console };
      return { outcome: null, diagnostics: diagnosticsOf(ending.failure), console };
    }
    if (!isOverdue && !ending.startsWith(LOOPING))
      return { outcome: null, diagnostics: [{ message: ending, location: null }], console };
    const location = new JobModule(task.compiled).locate(ending);
    const advice = location ? "It was on this line. Does the job loop?" : "Try it on fewer events";
    const message = `The preview was ended after ${task.timeLimitMs / 1000} s. ${advice}`;
    return { outcome: null, diagnostics: [{ message, location }], console };
  }

  async end(): Promise<void> {
    this.hasEnded = true;
    this.child.kill();
    await this.child.ended;
  }

  private print(line: ConsoleLine): void {
    if (this.console.lines.length < PREVIEW_LIMITS.consoleLines) this.console.lines.push(line);
    else this.console.isCut = true;
  }

  /** What bypasses the console, such as `process.stdout.write` or Node's report of an uncaught error. */
  private printRaw(bytes: Buffer): void {
    for (const text of bytes.toString().split("\n")) {
      if (text !== "" && !text.includes(LOOPING))
        this.print({ level: "log", text: text.slice(0, MAX_LINE_CHARACTERS), location: null });
    }
  }
}
