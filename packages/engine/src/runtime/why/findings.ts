import type { Explanation } from "@millrace/shared";
import { UsageError } from "../../errors.ts";
import type { GroupPlan } from "../../plan/plan.ts";
import { explainTransaction } from "./explain-transaction.ts";
import { OpenedBatch, type BuiltJob } from "./opened-batch.ts";
import type { Replay } from "./replay.ts";
import { RowSearch, type WantedRow } from "./row-search.ts";

const MAX_ROW_WRITES = 10;

/** A row after the run's batch `batch`, by which its table's group had run so many `transactions`. */
type RowQuestion = { table: string; key: string; batch: number; transactions: number };
type NameQuestion = { id: string; ts: number; batch?: number | null };
export type WhyQuestion = RowQuestion | NameQuestion | { batch: number; index: number };

export type Findings = Pick<Explanation, "transaction" | "rows">;

/** A batch as `RetainedBatches.serialize` gave it, or a sentence without its full stop that says why it can't be had. */
export type ReadBatch = (id: number) => Promise<Uint8Array | string>;

export async function fromRetained(
  job: BuiltJob,
  question: WhyQuestion,
  readBatch: ReadBatch,
): Promise<{ answer: Explanation; missing: string | null }> {
  const open = async (id: number): Promise<OpenedBatch | string> => {
    const bytes = await readBatch(id);
    return typeof bytes === "string" ? bytes : new OpenedBatch(job, bytes, id);
  };
  const answer: Explanation = { transaction: null, rows: [], foundIn: "retained", gap: null };
  let id = question.batch ?? 0;
  let search: RowSearch;
  if ("table" in question) {
    search = new RowSearch([wantedRow(question)]);
  } else {
    if (id === 0) return { answer, missing: "This transaction's batch isn't known" };
    const batch = await open(id--);
    if (typeof batch === "string") return { answer, missing: batch };
    const index = "index" in question ? question.index : batch.indexOf(question);
    if (index < 0 || index >= batch.length) return { answer, missing: `Batch ${batch.id} has no such transaction` };
    const { transaction, wanted } = explainTransaction(batch, index);
    answer.transaction = transaction;
    search = new RowSearch(wanted);
    search.take(batch, index);
  }
  answer.rows = search.histories;
  for (; id > 0 && search.open.length > 0; id--) {
    const batch = await open(id);
    if (typeof batch === "string") return { answer, missing: batch };
    // Groups keep their own pace, so another's times say nothing of these rows.
    if (batch.group.tables.some(({ name }) => name === search.open[0].table)) search.take(batch);
  }
  search.reachStart();
  return { answer, missing: null };
}

export async function fromReplay(
  job: BuiltJob,
  subject: RowQuestion | NameQuestion,
  replay: Replay,
): Promise<Findings | null> {
  if ("table" in subject) {
    const search = new RowSearch([wantedRow(subject)]);
    const group = groupWith(job, ({ tables }) => tables.some(({ name }) => name === subject.table));
    await replay.search(group, subject.transactions, search);
    return { transaction: null, rows: search.histories };
  }
  const operator = subject.id.slice(0, subject.id.lastIndexOf(":"));
  const group = groupWith(job, ({ members }) => members.some(({ name }) => name === operator));
  const found = await replay.find(group, subject);
  if (!found) return null;
  const { transaction, wanted } = explainTransaction(found.batch, found.index);
  const search = new RowSearch(wanted);
  search.take(found.batch, found.index);
  if (found.first === 0) search.reachStart();
  await replay.search(group, found.first, search);
  return { transaction, rows: search.histories };
}

function wantedRow({ table, key }: RowQuestion): WantedRow {
  return { table, key, limit: MAX_ROW_WRITES, since: null };
}

function groupWith({ plan }: BuiltJob, isMeant: (group: GroupPlan) => boolean): GroupPlan {
  const group = plan.groups.find(isMeant);
  if (!group) throw new UsageError("The job has no such transact operator");
  return group;
}
