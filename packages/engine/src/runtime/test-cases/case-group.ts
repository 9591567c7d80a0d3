import type { CaseResults, TestCase } from "@millrace/shared";
import { noRows, type StampedRows } from "../../columns/batch.ts";
import { recordAt } from "../../columns/rows.ts";
import type { GroupPlan, JobPlan } from "../../plan/plan.ts";
import { Pool } from "../../threads/pool.ts";
import { ExpiryGate } from "../../transactions/expiry-gate.ts";
import { GroupExecutor } from "../../transactions/group-executor.ts";
import { BeforeImages } from "../../transactions/retention/before-images.ts";
import { extraColumns } from "../../transactions/transaction-batch.ts";
import { DEFAULT_MAX_OPERATIONS } from "../run-settings.ts";
import { CaseEvents } from "./case-events.ts";
import { CaseTable } from "./case-tables.ts";
import { toPlainRecord } from "./plain-values.ts";

type Transaction = CaseResults["transactions"][number];

/** Operators that share tables, run on a test case's rows one transaction at a time. */
export class CaseGroup {
  readonly tables: CaseTable[];
  private readonly gates: ExpiryGate[];
  private readonly events: CaseEvents[];
  private readonly noInputs: StampedRows[];
  private readonly executor: GroupExecutor;
  private error: string | undefined;

  constructor(
    job: JobPlan,
    readonly plan: GroupPlan,
    state: TestCase["state"],
  ) {
    this.tables = plan.tables.map((table) => new CaseTable(table, state));
    const tables = this.tables.map(({ table }) => table);
    const expiries = job.nodes.filter(({ kind }) => kind === "expired");
    this.gates = plan.members.flatMap((member) => {
      const table = member.expired?.table;
      if (!table) return [];
      const source = expiries.findIndex((node) => node === member.expired) - expiries.length;
      return [new ExpiryGate(tables[plan.tables.indexOf(table)], member, source, -Infinity)];
    });
    this.events = plan.members.map((member) => new CaseEvents(member));
    this.noInputs = plan.members.map((member) => {
      const none = noRows(member.eventFields);
      const extras = Math.max(extraColumns(member).shared, extraColumns(member).firstEvent + 1) - none.columns.length;
      return { ...none, columns: [...none.columns, ...Array.from({ length: extras }, () => none.time)] };
    });
    this.executor = new GroupExecutor({
      index: job.groups.indexOf(plan),
      plan,
      tables,
      gates: this.gates,
      pool: new Pool(),
      maxOperations: DEFAULT_MAX_OPERATIONS,
      shakeSeed: undefined,
      onError: ({ failure }) => (this.error = failure.reason),
    });
  }

  /** Runs the expiries that are due by this time, in their order. */
  *expireUntil(ts: number): Generator<Transaction> {
    for (;;) {
      const dueAt = Math.min(...this.gates.map(({ next }) => next.time));
      if (dueAt > ts) return;
      const member = this.gates.findIndex(({ next }) => next.time === dueAt);
      const gate = this.gates[member];
      const rows = gate.plan(dueAt, 1, 0);
      const { keyFields } = gate.index.table.plan;
      const expired = toPlainRecord(keyFields, recordAt(this.plan.members[member].eventFields, rows, 0));
      yield this.execute(member, rows, { ts: dueAt, expired });
      gate.endBatch();
    }
  }

  run(member: number, event: TestCase["events"][number], position: number): Transaction {
    const rows = this.events[member].admit(event, position);
    if (typeof rows !== "string") return this.execute(member, rows, position);
    const operator = this.plan.members[member].name;
    return { operator, cause: position, outcome: "aborted", reason: rows, error: rows, output: null };
  }

  private execute(member: number, rows: StampedRows, cause: Transaction["cause"]): Transaction {
    const { name, node } = this.plan.members[member];
    const inputs = this.noInputs.with(member, rows);
    const batch = { length: 1, member: Int32Array.of(member), row: Int32Array.of(0), inputs };
    const images = new BeforeImages(
      this.tables.map(({ table }) => table),
      rows.time[0],
      1,
    );
    for (const { index } of this.gates) index.earliestNew = Infinity;
    this.error = undefined;
    const { aborted, duplicates, outputs } = this.executor.execute(batch, "serial", images);
    images.decode().forEach((used, at) => this.tables[at].noteUse(used));
    const { error } = this;
    return {
      operator: name,
      cause,
      outcome: duplicates > 0 ? "duplicate" : aborted > 0 ? "aborted" : "committed",
      ...(aborted > 0 && { reason: this.executor.committer.lastReason }),
      ...(error !== undefined && { error }),
      output:
        node && outputs[member].length > 0
          ? toPlainRecord(node.fields, recordAt(node.fields, outputs[member], 0))
          : null,
    };
  }
}
