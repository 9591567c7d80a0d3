import type { SqlPlan } from "../../plan/invocation-plan.ts";
import { CHANGES, sqlText } from "../../plan/sql-statement.ts";
import { INSERT_RECEIPT, RECEIPT_VERSION } from "../receipts.ts";

export interface StatementTexts {
  readonly texts: readonly string[];
  /**
   * The last statement inside one that stores its result as the receipt and returns that, so that the whole write
   * needs one round trip. It has two more placeholders: the id and its expiry. Null if it can't stand in a WITH.
   */
  readonly lastWithReceipt: string | null;
}

export function statementTexts({ statements, wantsRows }: SqlPlan): StatementTexts {
  const texts = statements.map((statement) => sqlText(statement, "$"));
  const { words, outerWords, names } = statements[statements.length - 1];
  const isChange = ["INSERT", "UPDATE", "DELETE"].includes(words[0]);
  const isQuery = words[0] === "SELECT" && !words.includes("INTO");
  const isQueryWith = words[0] === "WITH" && !words.some((word) => [...CHANGES, "INTO"].includes(word));
  const lacksRows = isChange && !outerWords.includes("RETURNING");
  if (!(isChange || isQuery || isQueryWith)) return { texts, lastWithReceipt: null };

  const rows = `, 'rows', json_agg(millrace_row::text), 'columns',
    (SELECT json_agg(name) FROM json_object_keys((SELECT to_json(millrace_row) FROM millrace_row LIMIT 1)) AS name)`;
  // Without MATERIALIZED, a SELECT's columns that nothing reads would not be computed.
  const lastWithReceipt = `WITH millrace_row AS MATERIALIZED (${texts[texts.length - 1]}\n${lacksRows ? "RETURNING 1" : ""})
    ${INSERT_RECEIPT} SELECT $${names.length + 1}, $${names.length + 2},
    json_build_object('version', ${RECEIPT_VERSION}, 'rowCount', count(*)${wantsRows && !lacksRows ? rows : ""})::text
    FROM millrace_row RETURNING result`;
  return { texts, lastWithReceipt };
}
