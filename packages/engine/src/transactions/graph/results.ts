import { ScratchFull, type Scratch } from "../../state/scratch.ts";
import type { Failure } from "../../user-code/failure.ts";
import { Header, NONE, Status, type Graph } from "./graph.ts";

const Kind = { number: 0, undefined: 1, false: 2, true: 3, boxed: 4 } as const;

/**
 * Reads an attempt's number from `current` or `published`. A first attempt is ordered before this thread by the
 * exploration; a redo isn't, so its number must be read atomically for its contents to be seen.
 */
export function acquire(graph: Graph, attempts: Int32Array, vertex: number): number {
  const attempt = attempts[vertex];
  return attempt < graph.header[Header.vertices] ? attempt : Atomics.load(attempts, vertex);
}

/** What attempts returned, where every thread can read it. */
export class Results {
  constructor(
    private readonly graph: Graph,
    private readonly scratch: Scratch,
  ) {}

  put(attempt: number, value: unknown): void {
    const { result, resultKind } = this.graph;
    if (typeof value === "number") {
      resultKind[attempt] = Kind.number;
      result[attempt] = value;
    } else if (value === undefined || typeof value === "boolean") {
      resultKind[attempt] = value === undefined ? Kind.undefined : value ? Kind.true : Kind.false;
    } else {
      result[attempt] = this.scratch.put(value);
      resultKind[attempt] = Kind.boxed;
    }
  }

  /** Undefined for NONE, and for a vertex without a result. */
  of(vertex: number): unknown {
    if (vertex === NONE) return undefined;
    const attempt = acquire(this.graph, this.graph.current, vertex);
    return this.graph.status[attempt] < Status.skipped ? this.get(attempt) : undefined;
  }

  putFailure(attempt: number, failure: Failure): void {
    try {
      // Most failures are a reason alone, and the scratch keeps each text once.
      this.put(attempt, failure.stack === null && failure.data === undefined ? failure.reason : failure);
    } catch (error) {
      // The coordinator sees that the scratch is full, and runs the batch serially.
      if (!(error instanceof ScratchFull)) throw error;
    }
  }

  failureOf(vertex: number): Failure {
    const stored = this.get(this.graph.current[vertex]);
    return typeof stored === "string" ? { reason: stored, data: undefined, stack: null } : (stored as Failure);
  }

  private get(attempt: number): unknown {
    const kind = this.graph.resultKind[attempt];
    if (kind === Kind.number) return this.graph.result[attempt];
    if (kind === Kind.boxed) return this.scratch.get(this.graph.result[attempt]);
    return kind === Kind.undefined ? undefined : kind === Kind.true;
  }
}
