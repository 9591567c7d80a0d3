import type { CaseDifference, CaseResults, TestCase } from "@millrace/shared";
import { isDeepStrictEqual } from "node:util";
import { rowName } from "./case-tables.ts";

type Transaction = CaseResults["transactions"][number];
type KeyedRow = CaseResults["changes"][number];

/** Where a test case's results aren't those that it expects: transactions first, then rows. */
export function differencesOf({ events, expected }: TestCase, actual: CaseResults): CaseDifference[] {
  const transactions = pair(expected.transactions, actual.transactions, ({ cause }) => JSON.stringify(cause))
    .filter(([before, after]) => !isDeepStrictEqual(essence(before), essence(after)))
    .map(([before, after, { operator, cause }]) => ({
      subject:
        typeof cause === "number"
          ? `event ${cause} in ${operator}`
          : `expiry of ${JSON.stringify(cause.expired)} at ${cause.ts} in ${operator}`,
      event: typeof cause === "number" ? JSON.stringify(events.at(cause - 1)?.row ?? null) : null,
      expected: describeTransaction(before),
      actual: describeTransaction(after),
    }));
  const rows = pair(expected.changes, actual.changes, rowName)
    .filter(([before, after]) => !isDeepStrictEqual(before?.row, after?.row))
    .map(([before, after, either]) => ({
      subject: rowName(either),
      event: null,
      expected: describeRow(before),
      actual: describeRow(after),
    }));
  return [...transactions, ...rows];
}

/** Matches items of one name in their order. The third of each is whichever of the two is there, the actual one first. */
function pair<Item>(
  expected: readonly Item[],
  actual: readonly Item[],
  nameOf: (item: Item) => string,
): [Item | undefined, Item | undefined, Item][] {
  const waiting = new Map<string, Item[]>();
  for (const item of expected) waiting.set(nameOf(item), [...(waiting.get(nameOf(item)) ?? []), item]);
  const pairs = actual.map((item): [Item | undefined, Item, Item] => [waiting.get(nameOf(item))?.shift(), item, item]);
  return [...pairs, ...[...waiting.values()].flat().map((item): [Item, undefined, Item] => [item, undefined, item])];
}

/** An operator's name is left out, since renaming it changes no result. */
function essence(transaction: Transaction | undefined): unknown {
  return transaction && [transaction.outcome, transaction.reason, transaction.error, transaction.output];
}

function describeTransaction(transaction: Transaction | undefined): string {
  if (!transaction) return "no transaction";
  const { outcome, reason, error, output } = transaction;
  const thrown = error === undefined || error === reason ? "" : `, then threw ${JSON.stringify(error)}`;
  const why = reason === undefined ? "" : ` ${error === reason ? "by a throw of" : "with"} ${JSON.stringify(reason)}`;
  return `${outcome}${why}${thrown}, ${output ? `output ${JSON.stringify(output)}` : "no output"}`;
}

function describeRow(change: KeyedRow | undefined): string {
  if (!change) return "unchanged";
  return change.row ? JSON.stringify(change.row) : "deleted";
}
