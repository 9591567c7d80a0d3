import { LINE_WORDS, powerOfTwoAtLeast, sharedFloat64, sharedInt32, sharedUint8 } from "../../threads/shared-arrays.ts";

/*
 * The S-TPG of one batch, in flat shared arrays. Vertices are numbered in serial order, so every edge leads upwards.
 *
 *   transaction 0        transaction 1
 *   [0] debit(A) ──────── TD ────────► [2] debit(A)        parents[parentStart[v]] is the TD edge (or an LD edge, where
 *    │ PD                               │ PD               a transaction meets its own write); the slots after it are
 *   [1] credit(B)                      [3] credit(C)       the PD edges. Other LD edges only carry aborts, and are implied.
 *
 * Tables stay untouched until the batch commits. Each run of a vertex is an *attempt*, which records the version that it
 * read and holds the version that it wrote. Attempt v is vertex v's first; a redo takes a new number. So a version never
 * changes once written, and an attempt is still valid exactly if the attempts that it read are the ones it should see.
 */

export const NONE = -1;
/** As an attempt's input: the row as the table holds it. */
export const BASE = -1;

/** What `row` holds for a vertex that has none. */
export const Unbound = {
  /** It gathers a list, or its key is yet to be computed. */
  keyless: -1,
  /** A worker found no row for its key; the coordinator must reserve one. An int key waits in `result`. */
  missing: -2,
  /** Its condition or its key failed, as it will again when the vertex runs. */
  broken: -3,
  /** Its condition is false. It is no part of the graph. */
  inactive: -4,
} as const;

/** How an attempt ended. From `failed` on, it has no result. */
export const Status = {
  read: 0,
  wrote: 1,
  skipped: 2,
  failed: 3,
  /** It didn't run: its transaction or a result that it uses had failed, or its computed key had no row. */
  withheld: 4,
  pending: 5,
} as const;

/** Words of `header`. Those that threads change while they work each have a cache line. */
export const Header = {
  batch: 0,
  transactions: 1,
  vertices: 2,
  /** A row's mark is `markBase` plus a vertex, so raising it forgets all marks at once. */
  markBase: 3,
  strategy: 4,
  /** How many units a thread takes at a time. */
  grain: 5,
  /** One operation in this many is timed. */
  sampleEvery: 6,
  units: 7,
  chunks: 8,
  barriers: 9,
  /** Whether the units' precedence lies in `unitParents` rather than in `parents`. */
  ownPrecedence: 10,
  troubled: LINE_WORDS,
  unbound: LINE_WORDS + 1,
  cursor: 2 * LINE_WORDS,
  done: 3 * LINE_WORDS,
  queueHead: 4 * LINE_WORDS,
  queueTail: 4 * LINE_WORDS + 1,
  /** Counts up when a unit is queued and when the pass ends, for idle threads to wait on. */
  queueEvents: 4 * LINE_WORDS + 2,
  repairLock: 5 * LINE_WORDS,
  redone: 5 * LINE_WORDS + 1,
  repairSteps: 5 * LINE_WORDS + 2,
  size: 6 * LINE_WORDS,
} as const;

/** Cells of `meters`, METER_CELLS for each thread. */
export const Meter = { usefulMs: 0, abortMs: 1, idleMs: 2, presentMs: 3 } as const;
export const METER_CELLS = 8;

export interface GraphCapacity {
  readonly transactions: number;
  readonly vertices: number;
  readonly edges: number;
  readonly inputCells: number;
  readonly threads: number;
}

export interface Graph {
  readonly capacity: GraphCapacity;
  readonly header: Int32Array;
  readonly meters: Float64Array;
  /** The events, column by column, and how many each member has. */
  readonly inputCells: Float64Array;
  readonly inputLengths: Int32Array;

  // By transaction.
  readonly member: Int32Array;
  readonly eventRow: Int32Array;
  readonly time: Float64Array;
  readonly firstVertex: Int32Array;
  readonly firstEdge: Int32Array;
  /** The vertex that aborts it, as far as is known, or NONE. */
  readonly failedAt: Int32Array;
  readonly everFailed: Uint8Array;
  /** The repair sweep must look at it: see Suspicion. */
  readonly suspicion: Uint8Array;
  readonly needsRows: Uint8Array;

  // By vertex.
  readonly site: Int32Array;
  readonly transaction: Int32Array;
  readonly item: Int32Array;
  readonly row: Int32Array;
  /** The last writing vertex before it on its key; the last one of another transaction; the next vertex of any kind. */
  readonly previousWriter: Int32Array;
  readonly outerWriter: Int32Array;
  readonly nextOnKey: Int32Array;
  /** Its position among its key's operations, from 1. */
  readonly depth: Int32Array;
  /** On a table with barriers, the table's next vertex. */
  readonly nextOnTable: Int32Array;
  /** Its latest attempt. */
  readonly current: Int32Array;
  /** The attempt whose version later transactions see after it, or BASE. */
  readonly published: Int32Array;
  readonly visited: Uint8Array;
  readonly parentStart: Int32Array;
  readonly parents: Int32Array;

  // By attempt.
  readonly status: Uint8Array;
  readonly input: Int32Array;
  /** The highest-numbered attempt whose result it used. A redo always has a higher number, so this detects any. */
  readonly newestUsed: Int32Array;
  /** For a redo. */
  readonly vertexOfAttempt: Int32Array;
  readonly resultKind: Uint8Array;
  readonly result: Float64Array;
  readonly versions: Float64Array;

  // By unit of scheduling.
  readonly unitParentStart: Int32Array;
  readonly unitParents: Int32Array;
  /** A unit's first vertex, and each vertex's successor in its unit. */
  readonly unitHead: Int32Array;
  readonly nextInUnit: Int32Array;
  /** The units by rank, cut into chunks. A chunk's gate is the number of units in earlier ranks. */
  readonly ranked: Int32Array;
  readonly chunkStart: Int32Array;
  readonly chunkGate: Int32Array;
  readonly flags: Int32Array;
  readonly nextWaiter: Int32Array;
  readonly resumeAt: Int32Array;
  readonly queue: Int32Array;
}

/** The first attempts, at most as many eager redos, and at most as many in the sweep. Untouched pages cost nothing. */
const ATTEMPTS_PER_VERTEX = 3;

export function fits(graph: Graph, needed: GraphCapacity): boolean {
  return (Object.keys(needed) as (keyof GraphCapacity)[]).every((name) => needed[name] <= graph.capacity[name]);
}

export function allocateGraph(needed: GraphCapacity, members: number, versionWidth: number, old?: Graph): Graph {
  const room = (name: keyof GraphCapacity): number =>
    Math.max(powerOfTwoAtLeast(needed[name]), old?.capacity[name] ?? 0);
  const capacity = {
    transactions: room("transactions"),
    vertices: room("vertices"),
    edges: room("edges"),
    inputCells: room("inputCells"),
    threads: room("threads"),
  };
  const transactions = capacity.transactions + 1;
  const vertices = capacity.vertices + 1;
  const attempts = ATTEMPTS_PER_VERTEX * vertices;
  const units = Math.max(transactions, vertices);
  return {
    capacity,
    header: sharedInt32(Header.size),
    meters: sharedFloat64(capacity.threads * METER_CELLS),
    inputCells: sharedFloat64(capacity.inputCells),
    inputLengths: sharedInt32(members),

    member: sharedInt32(transactions),
    eventRow: sharedInt32(transactions),
    time: sharedFloat64(transactions),
    firstVertex: sharedInt32(transactions),
    firstEdge: sharedInt32(transactions),
    failedAt: sharedInt32(transactions),
    everFailed: sharedUint8(transactions),
    suspicion: sharedUint8(transactions),
    needsRows: sharedUint8(transactions),

    site: sharedInt32(vertices),
    transaction: sharedInt32(vertices),
    item: sharedInt32(vertices),
    row: sharedInt32(vertices),
    previousWriter: sharedInt32(vertices),
    outerWriter: sharedInt32(vertices),
    nextOnKey: sharedInt32(vertices),
    depth: sharedInt32(vertices),
    nextOnTable: sharedInt32(vertices),
    current: sharedInt32(vertices),
    published: sharedInt32(vertices),
    visited: sharedUint8(vertices),
    parentStart: sharedInt32(vertices),
    parents: sharedInt32(capacity.edges),

    status: sharedUint8(attempts),
    input: sharedInt32(attempts),
    newestUsed: sharedInt32(attempts),
    vertexOfAttempt: sharedInt32(attempts),
    resultKind: sharedUint8(attempts),
    result: sharedFloat64(attempts),
    versions: sharedFloat64(attempts * versionWidth),

    unitParentStart: sharedInt32(units),
    unitParents: sharedInt32(capacity.edges + 2 * vertices + capacity.threads * transactions),
    unitHead: sharedInt32(units),
    nextInUnit: sharedInt32(vertices),
    ranked: sharedInt32(units),
    chunkStart: sharedInt32(units),
    chunkGate: sharedInt32(units),
    flags: sharedInt32(units),
    nextWaiter: sharedInt32(units),
    resumeAt: sharedInt32(units),
    queue: sharedInt32(units),
  };
}

/** Which units must finish before each can start: `parents` from `start[u]` up to `start[u + 1]`, where not NONE. */
export interface Precedence {
  readonly count: number;
  readonly start: Int32Array;
  readonly parents: Int32Array;
}
