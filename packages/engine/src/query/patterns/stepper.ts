import type { ExpressionFailure } from "../expressions/index.ts";
import { ACCEPT, type Automaton } from "./automaton.ts";
import type { Definitions } from "./definitions.ts";
import type { Contents, PatternRow, Registers } from "./registers.ts";
import type { Path, Stage, Thread } from "./stage.ts";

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
  /** For each state, the last round in which a thread entered it, and the first such thread's memory. */
  private readonly enteredIn: Float64Array;
  private readonly firstMemories: Contents[] = [];
  /** The keys of a state's threads, made only once a second one comes. */
  private readonly keys: (Set<string> | null)[] = [];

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
    this.emptyMatch = accepts < 0 ? null : { origin: 0, trace: traces.empty };
    this.enteredIn = new Float64Array(automaton.states.length);
  }

  /** An attempt's stage before its first row. */
  start(): Stage {
    return { threads: this.startThreads, accepted: this.emptyMatch, next: null };
  }

  /** From here on, threads are compared only with those that are made later. */
  beginRound(): void {
    this.round++;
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
      if (isAbsence && verdict !== true && this.isNew(thread.state, thread.memory)) threads.push(thread);
      if (isAbsence || verdict !== true) continue;
      const { origin } = thread;
      const memory = definitions.memory.append(thread.memory, row, variable);
      const trace = traces.append(thread.trace, row, variable);
      for (const state of next) {
        if (state === ACCEPT) {
          stage.accepted = { origin, trace };
          return true;
        }
        if (this.isNew(state, memory)) threads.push({ origin, trace, state, memory });
      }
    }
    return false;
  }

  /** The path that wins when the time of Within is up. */
  pathAtDeadline({ threads, accepted }: Stage): Path | null {
    return threads.find(({ state }) => this.automaton.states[state].isAbsence) ?? accepted;
  }

  /** Equal for stages that have the same future. */
  keyOf({ threads }: Stage): string {
    let key = "";
    for (const { state, memory } of threads) key += `${state}:${this.memoryKey(state, memory)}|`;
    return key;
  }

  private memoryKey(state: number, memory: Contents): string {
    return this.definitions.memory.keyOf(memory, this.definitions.liveRegisters[state]);
  }

  private isNew(state: number, memory: Contents): boolean {
    if (this.enteredIn[state] !== this.round) {
      this.enteredIn[state] = this.round;
      this.firstMemories[state] = memory;
      this.keys[state] = null;
      return true;
    }
    if (this.definitions.liveRegisters[state].length === 0) return false;
    const keys = (this.keys[state] ??= new Set([this.memoryKey(state, this.firstMemories[state])]));
    return keys.size < keys.add(this.memoryKey(state, memory)).size;
  }
}
