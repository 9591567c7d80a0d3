import { z } from "zod";

export const TEST_CASE_FORMAT = "millrace-test-case";
export const TEST_CASE_VERSION = 1;

/** Columns by name. A value that JSON would round or can't hold is text, as is a timestamp. */
const record = z.record(z.string(), z.unknown());
const keyedRow = z.object({ table: z.string(), key: record, row: record.nullable() });

const startingRow = keyedRow.extend({
  /** The versions that windows can see, oldest first. */
  past: z.array(z.object({ ts: z.number(), row: record.nullable() })).optional(),
  /** When it expires, where its column doesn't tell. Null is never. */
  expiresAt: z.number().nullable().optional(),
});

const event = z.object({
  operator: z.string(),
  ts: z.number(),
  row: record,
  /** These two make up `context.id`. */
  order: z.number().optional(),
  sibling: z.number().optional(),
});

const transaction = z.object({
  operator: z.string(),
  /** Its event's position from 1, or else the row that expired. */
  cause: z.union([z.number(), z.object({ ts: z.number(), expired: record })]),
  outcome: z.enum(["committed", "aborted", "duplicate"]),
  reason: z.string().optional(),
  /** What the job's code threw. */
  error: z.string().optional(),
  output: record.nullable(),
});

export const testCaseSchema = z.object({
  format: z.literal(TEST_CASE_FORMAT),
  version: z.literal(TEST_CASE_VERSION),
  name: z.string(),
  job: z.string(),
  params: z.record(z.string(), z.string()).default({}),
  state: z.array(startingRow).default([]),
  events: z.array(event),
  /** Rows expire up to this time. Default: the last event's. */
  until: z.number().optional(),
  expected: z
    .object({ transactions: z.array(transaction), changes: z.array(keyedRow) })
    .default({ transactions: [], changes: [] }),
});

/** Rows, events for transact operators, and what should come of them. It refers to everything by name. */
export type TestCase = z.infer<typeof testCaseSchema>;
export type CaseResults = TestCase["expected"];

export interface CaseDifference {
  /** Such as `event 12 in post` or `accounts {"id":7}`. */
  subject: string;
  /** As JSON, if the subject is an event. */
  event: string | null;
  expected: string;
  actual: string;
}

export interface CaseVerdict {
  passed: boolean;
  transactions: number;
  /** Why the case couldn't be run on this code. */
  failure: string | null;
  /** The first of them: transactions in their order, then rows. */
  differences: CaseDifference[];
  differenceCount: number;
  /** The first rows that the code used and the case doesn't have. They were taken as missing. */
  unknownRows: string[];
}
