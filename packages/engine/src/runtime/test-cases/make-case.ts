import { TEST_CASE_FORMAT, TEST_CASE_VERSION, type TestCase } from "@millrace/shared";
import { recordAt } from "../../columns/rows.ts";
import type { CompiledJob } from "../../compiler/compile-job.ts";
import type { GroupPlan, TablePlan } from "../../plan/plan.ts";
import type { RowImage } from "../../transactions/retention/before-images.ts";
import { deserializeBatch, type RetainedBatch } from "../../transactions/retention/retained-batch.ts";
import { extraColumns, timeOf, type TransactionBatch } from "../../transactions/transaction-batch.ts";
import { buildJob } from "../load-job.ts";
import { CaseEvents } from "./case-events.ts";
import { rowName, toKeyedRow } from "./case-tables.ts";
import { toPlainRecord } from "./plain-values.ts";
import { acceptTestCase } from "./run-case.ts";

/** A retained batch as a test case, which expects what the code that ran it does. */
export function makeTestCase(
  compiled: CompiledJob,
  params: Readonly<Record<string, string>>,
  serialized: Uint8Array,
  name: string,
): TestCase {
  const retained = deserializeBatch(serialized);
  const job = buildJob(compiled, params).plan;
  const plan = job.groups[retained.group];
  const { batch } = retained;
  return acceptTestCase(compiled, {
    format: TEST_CASE_FORMAT,
    version: TEST_CASE_VERSION,
    name,
    job: job.name,
    params: { ...params },
    state: startingRows(plan, retained),
    events: eventsOf(plan, batch),
    until: timeOf(batch, batch.length - 1),
    expected: { transactions: [], changes: [] },
  });
}

function startingRows(plan: GroupPlan, { batch, images }: RetainedBatch): TestCase["state"] {
  return plan.tables.flatMap((table, at) => {
    const nameOf = (image: RowImage): string => rowName(toKeyedRow(table, { ...image, row: null }));
    const expiries = expiriesOf(plan, table, batch);
    const dueAt = new Map(expiries.toReversed().map((expiry) => [nameOf(expiry), expiry.ts]));
    // An expiry that aborts in `preprocess` leaves no image of its row.
    const rows = new Map([...expiries, ...images[at]].map((image) => [nameOf(image), image]));
    return [...rows].map(([name, image]) => {
      const past = image.past.map(({ time, row }) => ({ ts: time, row: row && toPlainRecord(table.fields, row) }));
      // A row whose time has come is due when its batch says so, or never if its expiry has aborted.
      const expires = table.expires && (image.row?.[table.expires.name] as number | null | undefined);
      const isOverdue = (expires ?? Infinity) <= timeOf(batch, 0);
      return {
        ...toKeyedRow(table, image),
        ...(past.length > 0 && { past: past.reverse() }),
        ...(isOverdue && { expiresAt: dueAt.get(name) ?? null }),
      };
    });
  });
}

/** A table's rows that were due in a batch, in their order. */
function expiriesOf(plan: GroupPlan, table: TablePlan, batch: TransactionBatch): (RowImage & { ts: number })[] {
  return [...batch.member].flatMap((at, transaction) => {
    const { expired, eventFields } = plan.members[at];
    if (expired?.table !== table) return [];
    const row = recordAt(eventFields, batch.inputs[at], batch.row[transaction]);
    return [{ key: table.keyFields.map(({ name }) => row[name]), row, past: [], ts: timeOf(batch, transaction) }];
  });
}

/** A duplicate of an event from before the batch is left out: it changes nothing, and the case lacks what it repeats. */
function eventsOf(plan: GroupPlan, batch: TransactionBatch): TestCase["events"] {
  const seen = plan.members.map((member) => new CaseEvents(member));
  const events: TestCase["events"] = [];
  batch.member.forEach((at, transaction) => {
    const member = plan.members[at];
    if (member.expired) return;
    const [rows, row] = [batch.inputs[at], batch.row[transaction]];
    const { sibling, duplicate } = extraColumns(member);
    const event = {
      operator: member.name,
      ts: rows.time[row],
      row: toPlainRecord(member.eventFields, recordAt(member.eventFields, rows, row)),
      order: rows.order[row],
      ...(sibling >= 0 && { sibling: rows.columns[sibling][row] as number }),
    };
    if (duplicate >= 0 && rows.columns[duplicate][row] === 1 && !seen[at].repeats(event)) return;
    seen[at].admit(event, events.push(event));
  });
  return events;
}
