import { looksBeforeMatch, type PatternNode, type Span } from "@millrace/shared/cql/core";
import type { Field } from "../../columns/field.ts";
import { isPacked, valueAt } from "../../columns/rows.ts";
import { timeAt } from "../changes.ts";
import { valueOfCell } from "../expressions/cell.ts";
import { ExpressionFailure } from "../expressions/index.ts";
import { fieldsOfColumns } from "../fields.ts";
import type { Advance, Changes, Kernel, KernelContext } from "../kernel.ts";
import { spansIn } from "../spans.ts";
import { buildAutomaton } from "./automaton.ts";
import { Deadlines } from "./deadlines.ts";
import { compileDefinitions } from "./definitions.ts";
import { Matcher } from "./matcher.ts";
import { Measures } from "./measures.ts";
import { Partition, type Attempt } from "./partition.ts";
import type { Contents } from "./registers.ts";
import { RowReader } from "./row-reader.ts";
import { CellReader, CellWriter, type SavedCells } from "./saved-cells.ts";
import { readPartition, writePartition } from "./saved-partition.ts";
import { Stepper } from "./stepper.ts";

/** In one partition. Without conditions on earlier rows, threads merge long before they are this many. */
const MAX_THREADS = 10_000;
const TOO_MANY_THREADS =
  `Match_Recognize reached its limit of ${MAX_THREADS} different partial matches in one partition, and gave them up. ` +
  "Shorten Within, or let Define depend less on earlier rows";
const NO_SKIP_TARGET = "After Match Skip names a variable that has no row after the match's first, so it skips one row";
/** Estimates for the synopsis. An attempt also holds its first row, and a stage with its traces. */
const [PARTITION_BYTES, ATTEMPT_BYTES, THREAD_BYTES, CELL_BYTES] = [240, 1100, 120, 16];

interface SavedMatching {
  /** Their count, and then each in the order in which they report at the end of the input. */
  readonly partitions: SavedCells;
  readonly reached: number;
  /** Infinity unless the end of the input is known and yet to be dealt with. */
  readonly lastInstant: number;
}

export function createPatternKernel(node: PatternNode, context: KernelContext): PatternKernel {
  return new PatternKernel(node, context);
}

/** An instant's rows come first, in their order, then its deadlines, and then the end of the input. */
class PatternKernel implements Kernel {
  readonly isRowByRow = false;
  readonly synopsis = { rows: 0, sizeBytes: 0 };
  private readonly reader: RowReader;
  private readonly looksBeforeMatch: boolean;
  private readonly stepper: Stepper;
  private readonly measures: Measures;
  private readonly matcher: Matcher;
  private readonly inputFields: readonly Field[];
  private readonly packedOutputs: readonly boolean[];
  private readonly partitions = new Map<unknown, Partition>();
  private deadlines: Deadlines;
  private instant = -Infinity;
  private reached = -Infinity;
  private lastInstant = Infinity;
  private outputs: unknown[][] = [];
  private outputTimes: number[] = [];

  constructor(
    private readonly node: PatternNode,
    private readonly context: KernelContext,
  ) {
    const { pattern } = node;
    const automaton = buildAutomaton(pattern.term);
    this.deadlines = new Deadlines(pattern.withinMs);
    this.reader = new RowReader(node);
    this.looksBeforeMatch = looksBeforeMatch(pattern);
    this.measures = new Measures(pattern);
    this.stepper = new Stepper(automaton, compileDefinitions(pattern, automaton), this.measures.trace);
    this.matcher = new Matcher(pattern, this.stepper, this.measures, (attempt, match) => this.report(attempt, match));
    this.inputFields = fieldsOfColumns(node.input.columns);
    this.packedOutputs = fieldsOfColumns(node.columns).map(({ type }) => isPacked(type));
  }

  endInput(lastInstant: number): void {
    this.lastInstant = Math.max(lastInstant, this.reached);
  }

  advance([input]: readonly Changes[], until: number, maxRows: number): Advance {
    this.outputs = this.packedOutputs.map(() => []);
    this.outputTimes = [];
    this.reached = until;
    for (let row = 0; ;) {
      const instant = Math.min(timeAt(input, row), this.deadlines.earliest(), this.lastInstant);
      if (instant >= this.reached) break;
      this.instant = instant;
      while (timeAt(input, row) === instant) this.take(input, row++);
      while (this.deadlines.earliest() === instant) this.expireNext();
      if (instant === this.lastInstant) this.finish();
      if (this.outputTimes.length >= Math.max(maxRows, 1)) this.reached = Math.min(instant + 1, until);
    }
    const columns = this.outputs.map((cells, at) =>
      this.packedOutputs[at] ? new Float64Array(cells as number[]) : cells,
    );
    const time = new Float64Array(this.outputTimes);
    return { output: { length: time.length, columns, time }, reached: this.reached };
  }

  save(): SavedMatching {
    const out = new CellWriter(spansIn(this.node.pattern)).number(this.partitions.size);
    const turns = new Map(this.deadlines.searching().map((attempt, turn) => [attempt, turn]));
    for (const partition of this.partitions.values()) writePartition(partition, out, turns);
    return { partitions: out.finish(), reached: this.reached, lastInstant: this.lastInstant };
  }

  restore({ partitions, reached, lastInstant }: SavedMatching): void {
    const from = new CellReader(partitions, spansIn(this.node.pattern), this.node.at);
    const keyOf = (cells: unknown[]): unknown => this.reader.keyOf(cells);
    const timed: Attempt[] = [];
    for (let left = from.number(); left > 0; left--) this.keepOrFree(readPartition(from, keyOf, timed));
    this.deadlines = new Deadlines(this.node.pattern.withinMs, timed);
    [this.reached, this.lastInstant] = [reached, lastInstant];
  }

  private take(input: Changes, row: number): void {
    const { reader, stepper, instant } = this;
    const key = reader.partitionKey(input.columns, row);
    const partition = this.partitions.get(key) ?? new Partition(key, reader.partitionCells(input.columns, row));
    const attempt = this.matcher.take(partition, reader.read(input.columns, row, instant, partition), instant);
    if (attempt?.search) this.deadlines.add(attempt);
    if (stepper.failure) this.failRow(stepper.failure, input, row);
    stepper.failure = null;
    if (partition.threadCount > MAX_THREADS) {
      this.failRow({ message: TOO_MANY_THREADS, at: this.node.pattern.term.at }, input, row);
      partition.removeAfter(null);
    }
    this.keepOrFree(partition);
  }

  private expireNext(): void {
    const attempt = this.deadlines.takeEarliest();
    if (attempt.search === null) return;
    this.matcher.expire(attempt);
    this.keepOrFree(attempt.partition);
  }

  private finish(): void {
    for (const partition of this.partitions.values()) this.matcher.finish(partition);
    this.partitions.clear();
    this.deadlines = new Deadlines(this.node.pattern.withinMs);
    this.lastInstant = Infinity;
    this.synopsis.rows = this.synopsis.sizeBytes = 0;
  }

  /** Also brings the synopsis up to date. */
  private keepOrFree(partition: Partition): void {
    const { oldest, attemptCount, recent } = partition;
    const isNeeded =
      oldest !== null || this.looksBeforeMatch || (partition.matchCount > 0 && this.measures.usesMatchNumber);
    const wasKept = partition.sizeBytes > 0;
    if (isNeeded && !wasKept) this.partitions.set(partition.key, partition);
    if (wasKept && !isNeeded) this.partitions.delete(partition.key);
    if (oldest === null && partition.cohorts.length > 0) [partition.cohorts, partition.threadCount] = [[], 0];

    const matchRows = oldest && this.node.pattern.allRows ? partition.rowCount - oldest.first.index : 0;
    const cells = recent.length + matchRows * (this.node.columns.length + this.node.pattern.values.length);
    const searchBytes = attemptCount * ATTEMPT_BYTES + partition.threadCount * THREAD_BYTES;
    const rows = isNeeded ? Math.max(attemptCount, matchRows, 1) : 0;
    const sizeBytes = isNeeded ? PARTITION_BYTES + searchBytes + cells * CELL_BYTES : 0;
    this.synopsis.rows += rows - partition.rows;
    this.synopsis.sizeBytes += sizeBytes - partition.sizeBytes;
    partition.rows = rows;
    partition.sizeBytes = sizeBytes;
  }

  private report({ partition, first }: Attempt, match: Contents): number {
    this.measures.report(match, first, ++partition.matchCount, (measures, others) => {
      if (measures instanceof ExpressionFailure) return this.failMatch(measures, partition);
      let at = 0;
      for (const cells of [partition.cells, measures, others]) for (const cell of cells) this.outputs[at++].push(cell);
      this.outputTimes.push(this.instant);
    });
    const resumeAt = this.measures.resumeAt(match, first);
    if (resumeAt === null) this.failMatch({ message: NO_SKIP_TARGET, at: this.node.at }, partition);
    return resumeAt ?? first.index + 1;
  }

  private failRow({ message, at }: { message: string; at: Span }, input: Changes, row: number): void {
    const values = this.inputFields.map(({ type }, column) => valueAt(type, input.columns[column], row));
    this.context.onFailure({ message, at, time: this.instant, fields: this.inputFields, values });
  }

  /** A match's rows aren't kept, so it is named by its partition and its instant. */
  private failMatch({ message, at }: { message: string; at: Span }, { cells }: Partition): void {
    const columns = this.node.columns.slice(0, cells.length);
    const values = columns.map(({ type }, column) => valueOfCell(type, cells[column]));
    this.context.onFailure({ message, at, time: this.instant, fields: fieldsOfColumns(columns), values });
  }
}
