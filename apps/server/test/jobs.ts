/** Adds up amounts by account. An amount of 13 throws and one of 666 never returns. */
export const TOTALS = `import { abort, job, t } from "millrace";

export default job("totals", { params: { opening: t.int.default(0) } }, (j, params) => {
  const accounts = j.table("accounts", { key: { name: t.text }, columns: { total: t.int.default(params.opening) } });
  const entries = j.stream("entries", { at: t.int, name: t.text, amount: t.int }, { time: "at" });
  entries.generator("steady", { events: 5, settings: { amount: t.int.default(1) } }, (draw, { amount }) => ({
    at: draw.index, name: "a", amount,
  }));
  entries.generator("random", { events: 5 }, (draw) => ({ at: draw.index, name: "r", amount: draw.int(1000, 9999) }));
  entries
    .transact("add", {
      access: (op) => ({
        total: op.modify(accounts, (entry) => entry.name, (row, { amount }) => {
          if (amount === 13) throw new Error("unlucky");
          while (amount === 666);
          return row.total + amount < 0 ? abort("overdrawn") : (row.total += amount);
        }),
      }),
      output: { name: t.text, total: t.int.nullable },
      postprocess: ({ name }, outcome) => ({ name, total: outcome.committed ? outcome.values.total : null }),
    })
    .output("results");
});
`;

export const ENTRIES = "at,name,amount\n1,ann,5\n2,bo,7\n3,ann,-9\n4,ann,2\n";

export const ENTRIES_OUTPUT = `{"stream":"results","ts":1,"row":{"name":"ann","total":5}}
{"stream":"results","ts":2,"row":{"name":"bo","total":7}}
{"stream":"results","ts":3,"row":{"name":"ann","total":null}}
{"stream":"results","ts":4,"row":{"name":"ann","total":7}}
`;

export const ENTRIES_STATE = `{"table":"accounts","key":"ann","row":{"total":7}}
{"table":"accounts","key":"bo","row":{"total":7}}
`;

/** TOTALS with a type error on line 16. */
export const MISTYPED = TOTALS.replace("row.total + amount", "row.totl + amount");

/** TOTALS with a statement that runs when the job is loaded, on line 2. */
export function totalsWith(statement) {
  return TOTALS.replace("\n\n", `\n${statement}\n`);
}

/** TOTALS, but it prints "looping" and its process id on standard error just before it starts to loop. */
export const ANNOUNCES_LOOP = totalsWith('import { writeSync } from "node:fs";').replace(
  "while (amount === 666);",
  'if (amount === 666) for (writeSync(2, "looping " + process.pid + "\\n"); ; );',
);
