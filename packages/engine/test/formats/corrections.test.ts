import { compileJob } from "@millrace/engine";
import { expect, test } from "vitest";
import { inferSchema } from "../../src/formats/index.ts";
import { observe } from "../support/run-job.ts";
import { saved } from "./support.ts";

const FILE = saved(`Order No,Day,Sent,Amount,Remark
7,03/04/2021,1700000000,1.50,a
8,05/04/2021,1700000001,n/k,b
9,06/04/2021,1700000002,2.25,
`);
const infer = (corrections, options = {}) => inferSchema(FILE, { label: "orders.csv", options, corrections });
const HOSTILE = 'a"b`${c}\\ */ -- \n';

test("the rows are read again as corrected, and both starters put out just those", async () => {
  const columns = [
    { column: "Order No", name: "order", type: "text" },
    { column: "Day", isLeftOut: true },
    { column: "Sent", type: "timestamp", name: "sent at" },
    { column: "Amount", type: "decimal(18, 2)" },
    { column: "Remark", name: `${HOSTILE}z`, isNullable: true },
  ];
  const schema = await infer({ columns, timeColumn: "Sent" }, { timeUnit: "s" });
  const names = ["order", "sent at", "Amount", `${HOSTILE}z`];
  expect(schema).toMatchObject({ timeColumn: "Sent", records: 3, rejected: 1, ambiguities: [] });
  expect(schema.streamColumns.map(({ name }) => name)).toEqual(names);
  expect(schema.read).toEqual({
    rows: [
      ["7", "2023-11-14T22:13:20.000Z", "1.50", "a"],
      ["9", "2023-11-14T22:13:22.000Z", "2.25", null],
    ],
    rejections: [{ line: 3, column: "Amount", cause: expect.stringContaining("n/k") }],
  });

  for (const [fileName, source] of [
    ["job.ts", schema.starters.typescript],
    ["job.cql", schema.starters.cql],
  ]) {
    const inputs = { orders: { kind: "file", path: FILE, options: schema.options } };
    const run = await observe(await compileJob({ source, fileName }), { inputs, settings: { threads: 1 } }).result;
    expect(run.problems).toMatchObject([{ kind: "rejected", line: 3 }]);
    expect(run.rows("results").map((row) => names.map((name) => String(row[name])))).toEqual([
      ["7", "1700000000000", "1.50", "a"],
      ["9", "1700000002000", "2.25", "null"],
    ]);
  }
});

test("an ambiguity is of the right column when an earlier one is left out, and goes when that is text", async () => {
  const { ambiguities } = await infer({ columns: [{ column: "Order No", isLeftOut: true }] });
  expect(ambiguities).toMatchObject([{ column: "Day", value: "03/04/2021" }]);
  const asText = await infer({ columns: [{ column: "Day", type: "text" }] });
  expect(asText).toMatchObject({ ambiguities: [], timeColumn: null });
  expect((await infer({}, { dateOrder: "mdy" })).read.rows[0][1]).toBe("2021-03-04T00:00:00.000Z");
});

test.each([
  [{ columns: [{ column: "Nope" }] }, 'no column "Nope"'],
  [{ timeColumn: "Remark" }, "can't be the time"],
  [{ columns: [{ column: "Day", name: "amount" }] }, 'Two columns would be called "Amount"'],
  [{ columns: [{ column: "Day", name: "__proto__" }] }, "No column can be called"],
  [{ columns: [{ column: "Day", type: "date" }] }, "choose int, bigint"],
  [{ columns: [{ column: "Day", type: "decimal(30, 2)" }] }, "precision must be 1 to 18"],
  [{ columns: ["Order No", "Day", "Sent", "Amount", "Remark"].map((column) => ({ column, isLeftOut: true })) }, "Keep"],
])("%j is refused", (corrections, message) => expect(infer(corrections)).rejects.toThrow(message));
