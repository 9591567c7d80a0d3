import { performance } from "node:perf_hooks";
import type { SourceLocation } from "@millrace/shared";
import type { Outcome } from "../api/stream.ts";
import type { Member } from "../plan/plan.ts";
import { Journal } from "../state/journal.ts";
import { ABSENT } from "../state/row-layout.ts";
import type { Table } from "../state/table.ts";
import type { Failure } from "../user-code/failure.ts";
import type { AbortCounter } from "./abort-counter.ts";
import type { AbortNotes } from "./abort-notes.ts";
import { Status, type Graph } from "./graph/graph.ts";
import { Admission, BEFORE_OPERATIONS, versionWidthOf, type ProgramHost } from "./program/program.ts";
import { Progress } from "./progress.ts";
import type { BeforeImages } from "./retention/before-images.ts";
import { SampledClock } from "./scheduling/sampled-clock.ts";
import type { Sites } from "./sites.ts";
import { timeOf, type TransactionBatch } from "./transaction-batch.ts";

/** A throw in a transaction's code. `declaredAt` stands in if the stack has no frame of the job's. */
export interface TransactionError {
  readonly member: Member;
  readonly batch: TransactionBatch;
  readonly transaction: number;
  readonly failure: Failure;
  readonly declaredAt: SourceLocation | null;
}

/** What a commit needs of an ExpiryGate. */
export interface AdmissionGate {
  readonly index: { readonly earliestNew: number };
  admit(row: number, mayHaveRun: boolean): number;
  noteDeleted(row: number): void;
}

const NO_BATCH: TransactionBatch = { length: 0, member: new Int32Array(0), row: new Int32Array(0), inputs: [] };
const TIME_ONE_ROLLBACK_IN = 16;

/** Ends a batch's transactions one by one in serial order, whichever strategy ran them. */
export class Committer implements ProgramHost {
  readonly journal: Journal;
  /** As of the last batch. */
  readonly progress = new Progress();
  tracksChanges = false;
  images: BeforeImages | null = null;
  /** Null while the versions reach the tables another way. */
  graph: Graph | null = null;
  rollbacks = new SampledClock(TIME_ONE_ROLLBACK_IN);
  errors = 0;
  /** By member. Null for a batch that is only inspected. */
  aborts: readonly AbortCounter[] | null = null;
  /** Set while someone wants to know which transactions abort. */
  abortNotes: AbortNotes | null = null;
  /** Why the latest transaction to abort did so. */
  lastReason = "";
  /** The time in operations' own functions, which only `adaptive` wants to know. */
  functions: SampledClock | null = null;
  /** While set, it gathers why transactions failed in preprocess, of which a graph says nothing. */
  earlyFailures: Map<number, Failure> | null = null;
  private enteredMs = 0;
  private batch = NO_BATCH;
  /** The expiries of this batch that turned out to be none. */
  private skipped = 0;
  private readonly versionWidth: number;

  constructor(
    private readonly sites: Sites,
    private readonly tables: readonly Table[],
    /** By member. Those that expire rows come first. */
    private readonly gates: readonly AdmissionGate[],
    private readonly onError: (error: TransactionError) => void,
  ) {
    this.journal = new Journal(tables);
    this.versionWidth = versionWidthOf(tables);
  }

  begin(batch: TransactionBatch, images: BeforeImages | null): void {
    this.batch = batch;
    this.images = images;
    this.tracksChanges = this.tables.some((table) => table.tracksChanges);
    this.rollbacks = new SampledClock(TIME_ONE_ROLLBACK_IN);
    this.errors = 0;
  }

  /** Returns how many of the first `length` transactions were real. */
  end(length: number): number {
    const real = length - this.skipped;
    this.progress.transactions += real;
    this.skipped = 0;
    this.batch = NO_BATCH;
    return real;
  }

  admit(transaction: number, mayHaveRun: boolean): number {
    const { batch, gates } = this;
    const time = timeOf(batch, transaction);
    for (const gate of gates) if (gate.index.earliestNew <= time) return Admission.cut;
    const member = batch.member[transaction];
    const admission = member < gates.length ? gates[member].admit(batch.row[transaction], mayHaveRun) : Admission.run;
    if (admission === Admission.skip) this.skipped++;
    return admission;
  }

  get timesFunctions(): boolean {
    return this.functions !== null;
  }

  enterFunction(): void {
    this.enteredMs = performance.now();
  }

  leaveFunction(): void {
    this.functions?.add(performance.now() - this.enteredMs);
  }

  commit(transaction: number, journalEnd: number): void {
    this.journal.commit(
      journalEnd,
      timeOf(this.batch, transaction),
      this.progress.transactions + transaction - this.skipped,
    );
  }

  commitFromGraph(transaction: number): void {
    if (this.graph === null) return;
    const { firstVertex, current, status, site, row, versions } = this.graph;
    let journalEnd = 0;
    for (let vertex = firstVertex[transaction], end = firstVertex[transaction + 1]; vertex < end; vertex++) {
      const attempt = current[vertex];
      if (status[attempt] !== Status.wrote) continue;
      const index = this.sites.table[site[vertex]];
      if (this.tracksChanges) journalEnd = this.journal.save(journalEnd, index, row[vertex]);
      this.tables[index].overwrite(row[vertex], versions, attempt * this.versionWidth);
      if (versions[attempt * this.versionWidth] === ABSENT) this.tables[index].mayBeAbsent(row[vertex]);
    }
    if (journalEnd > 0) this.commit(transaction, journalEnd);
  }

  expired(transaction: number): void {
    this.gates[this.batch.member[transaction]].noteDeleted(this.batch.row[transaction]);
  }

  rollBack(journalEnd: number): void {
    if (!this.rollbacks.isDue()) return this.journal.rollBack(journalEnd);
    const startMs = performance.now();
    this.journal.rollBack(journalEnd);
    this.rollbacks.add(performance.now() - startMs);
  }

  aborted(transaction: number, site: number, item: number, failure: Failure): Outcome {
    this.aborts?.[this.batch.member[transaction]].count(failure);
    const early = site === BEFORE_OPERATIONS;
    if (early) this.earlyFailures?.set(transaction, failure);
    this.lastReason = failure.reason;
    if (failure.stack !== null) this.report(transaction, failure, early ? null : this.sites.steps[site].location);
    const failed = early ? "preprocess" : this.sites.label(site, item);
    this.abortNotes?.note(transaction, failed, failure);
    return { committed: false, failed, reason: failure.reason, data: failure.data, duplicate: false };
  }

  postprocessFailed(transaction: number, failure: Failure): void {
    const reason =
      failure.stack === null ? "postprocess called abort(), but the transaction had already ended" : failure.reason;
    this.report(transaction, { ...failure, reason }, null);
  }

  private report(transaction: number, failure: Failure, location: SourceLocation | null): void {
    const { batch } = this;
    const member = this.sites.group.members[batch.member[transaction]];
    this.errors++;
    this.onError({ member, batch, transaction, failure, declaredAt: location ?? member.location });
  }
}
