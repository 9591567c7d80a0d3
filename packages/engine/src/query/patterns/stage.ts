import type { Contents, Registers } from "./registers.ts";

/*
 * When attempts turn out to have the same threads, they go on as one. Their stages are frozen and lead to a new stage,
 * whose traces start empty. A match's trace is pieced together from its attempt's stage to the current one:
 *
 *   attempt 1: [A A A] ─┬─> [A] ─┬─> [A B]   the current stage
 *   attempt 2:     [A] ─┘        │
 *   attempt 3:              [A] ─┘
 *
 * As in union-find, reading a chain shortens it, so a match costs O(log attempts) joins, amortized.
 */

/** A way through the rows of one stage. */
export interface Path {
  /** The thread of the stage before that this one continues. */
  readonly origin: number;
  readonly trace: Contents;
}

/** A path that waits in a state for the next row. */
export interface Thread extends Path {
  readonly state: number;
  readonly memory: Contents;
}

export interface Stage {
  /** In order of preferment. Those of a frozen stage line up with the first threads of the next. */
  threads: readonly Thread[];
  /** The best path that has reached the pattern's end in this stage. Every thread is preferred to it. */
  accepted: Path | null;
  next: Stage | null;
}

/** Freezes two stages with equal threads, and gives the one in which they go on. */
export function mergeStages(a: Stage, b: Stage, traces: Registers): Stage {
  const threads = a.threads.map(({ state, memory }, origin) => ({ origin, trace: traces.empty, state, memory }));
  return (a.next = b.next = { threads, accepted: null, next: null });
}

/** The whole trace of a path of the current stage, for the attempt that began in `first`. With no path, its best so far. */
export function traceFrom(first: Stage, path: Path | null, traces: Registers): Contents | null {
  if (first.next === null) return path?.trace ?? null;
  shorten(first, traces);
  return (path ? extend(first, path, traces) : first.accepted)?.trace ?? null;
}

/** Makes each stage from this one on lead straight to the current one. */
function shorten(first: Stage, traces: Registers): void {
  const chain: Stage[] = [];
  for (let stage = first; stage.next?.next; stage = stage.next) chain.push(stage);
  for (const stage of chain.reverse()) {
    const { threads, accepted, next } = stage.next as Stage;
    if (accepted) stage.accepted = extend(stage, accepted, traces);
    stage.threads = threads.map((thread) => {
      const { origin, trace } = extend(stage, thread, traces);
      return { origin, trace, state: thread.state, memory: thread.memory };
    });
    stage.next = next;
  }
}

function extend(earlier: Stage, path: Path, traces: Registers): Path {
  const { origin, trace } = earlier.threads[path.origin];
  return { origin, trace: traces.concat(trace, path.trace) };
}
