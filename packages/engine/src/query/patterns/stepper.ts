import type { ExpressionFailure } from "../expressions/index.ts";
import { ACCEPT, type Automaton } from "./automaton.ts";
import type { Definitions } from "./definitions.ts";
import type { PatternRow, Registers } from "./registers.ts";
import { Seen } from "./seen.ts";
import type { Path, Stage, Thread } from "./stage.ts";
import { mixHash } from "./summary.ts";

/**
 * Moves threads over a row, all in step (Pike's way of running a regular expression). Two threads in one state that
 * remember the same have the same future, so only the preferred one is kept.
 */
export class Stepper {
  /** The first failure of a definition since this was last cleared. The row then doesn't satisfy that definition. */
  failure: ExpressionFailure | null = null;
  private readonly startThreads: readonly Thread[];
  private readonly emptyMatch: Path | null;
  private round = 0;
  /** For each state, the last round in which a thread entered it. That is enough where no memory is read from there on. */
  private readonly enteredIn: Float64Array;
  private readonly seen = new Seen<Thread>((a, b) => this.haveSameFuture(a, b));

  constructor(
    private readonly automaton: Automaton,
    private readonly definitions: Definitions,
    private readonly traces: Registers,
  ) {
    const accepts = automaton.start.indexOf(ACCEPT);
    const preferred = accepts < 0 ? automaton.start : automaton.start.slice(0, accepts);
    this.startThreads = preferred.map((state) => ({
      origin: 0,
      trace: traces.empty,
      state,
      memory: definitions.memory.empty,
    }));
    this.enteredIn = new Float64Array(automaton.states.length);
    this.emptyMatch = accepts < 0 ? null : { origin: 0, trace: traces.empty };
  }

  /** An attempt's stage before its first row. */
  start(): Stage {
    return { threads: this.startThreads, accepted: this.emptyMatch, next: null };
  }

  /** From here on, threads are compared only with those that are made later. */
  beginRound(): void {
    this.round++;
    this.seen.clear();
  }

  /** Whether a match ends with this row. */
  step(stage: Stage, row: PatternRow): boolean {
    const { definitions, traces } = this;
    const waiting = stage.threads;
    const threads: Thread[] = (stage.threads = []);
    for (const thread of waiting) {
      const { variable, isAbsence, next } = this.automaton.states[thread.state];
      const verdict = definitions.tests[variable](row, thread.memory);
      if (typeof verdict !== "boolean") this.failure ??= verdict;
      if (isAbsence && verdict !== true) this.keepIfNew(thread, threads);
      if (isAbsence || verdict !== true) continue;
      const { origin } = thread;
      const memory = definitions.memory.append(thread.memory, row, variable);
      const trace = traces.append(thread.trace, row, variable);
      for (const state of next) {
        if (state === ACCEPT) {
          stage.accepted = { origin, trace };
          return true;
        }
        this.keepIfNew({ origin, trace, state, memory }, threads);
      }
    }
    return false;
  }

  /** The path that wins when the time of Within is up. */
  pathAtDeadline({ threads, accepted }: Stage): Path | null {
    return threads.find(({ state }) => this.automaton.states[state].isAbsence) ?? accepted;
  }

  haveSameThreads({ threads: a }: Stage, { threads: b }: Stage): boolean {
    return a.length === b.length && a.every((thread, at) => this.haveSameFuture(thread, b[at]));
  }

  hashOfThreads({ threads }: Stage): number {
    let hash = 0;
    for (const thread of threads) hash = mixHash(hash, this.hashOf(thread));
    return hash;
  }

  private haveSameFuture(a: Thread, b: Thread): boolean {
    const { memory, liveRegisters } = this.definitions;
    return a.state === b.state && memory.agree(a.memory, b.memory, liveRegisters[a.state]);
  }

  private hashOf({ state, memory }: Thread): number {
    return mixHash(this.definitions.memory.hashOf(memory, this.definitions.liveRegisters[state]), state);
  }

  private keepIfNew(thread: Thread, threads: Thread[]): void {
    const { state } = thread;
    const readsHistory = this.definitions.liveRegisters[state].length > 0;
    const isNew = readsHistory
      ? this.seen.add(thread, this.hashOf(thread)) === null
      : this.enteredIn[state] !== this.round;
    this.enteredIn[state] = this.round;
    if (isNew) threads.push(thread);
  }
}
