/** It has every kind of state: tables, versions for a window, expiry, dedupe, a query and a database. */
export const SHOP = `import { abort, decimal, job, t } from "millrace";

export default job("shop", { params: { credit: t.int.default(0) } }, (j, params) => {
  j.prepareDatabase("CREATE TABLE IF NOT EXISTS sold (id TEXT)");
  const orders = j.stream("orders", { at: t.timestamp, id: t.text, customer: t.text, cents: t.int }, { time: "at" });
  const accounts = j.table("accounts", { key: { name: t.text }, columns: { cents: t.int.default(params.credit) } });
  const receipts = j.table("receipts", {
    key: { id: t.text, cents: t.int, serial: t.bigint },
    columns: {
      int: t.int,
      bigint: t.bigint,
      float: t.float,
      decimal: t.decimal(18, 2),
      bool: t.bool,
      text: t.text,
      enum: t.enum("small", "large"),
      json: t.json,
      nothing: t.text.nullable,
      until: t.timestamp,
    },
    expires: "until",
  });

  const results = orders
    .dedupe((order) => order.id, "1h")
    .transact("pay", {
      access: (op) => ({
        earlier: op.window(accounts, (order) => order.customer, "10m", (versions) => versions.length),
        left: op.modify(accounts, (order) => order.customer, (account, order) =>
          account.cents < order.cents ? abort("no funds") : (account.cents -= order.cents)),
        receipt: op.write(receipts, ({ id, cents }) => ({ id, cents, serial: -(2n ** 63n) }), (order) => ({
          int: Number.MAX_SAFE_INTEGER - order.cents,
          bigint: 2n ** 63n - 1n,
          float: order.cents / 7,
          decimal: decimal("9999999999999999.99").minus(order.cents),
          bool: order.customer === "ada",
          text: \`é😀 "\${order.customer}"\`,
          enum: order.cents < 250 ? ("small" as const) : ("large" as const),
          json: { lines: [order.cents, null] },
          until: order.at + 3_600_000,
        })),
      }),
      output: { id: t.text, left: t.int.nullable, earlier: t.int.nullable, duplicate: t.bool },
      postprocess: ({ id }, outcome) => ({
        id,
        left: outcome.committed ? outcome.values.left : null,
        earlier: outcome.committed ? outcome.values.earlier : null,
        duplicate: outcome.duplicate,
      }),
    });

  results.reply().output("results");
  receipts.expired.map({ id: t.text }, ({ id }) => ({ id })).output("expired");
  results
    .filter((result) => result.left !== null && !result.duplicate)
    .invoke("book", { sql: ["INSERT INTO sold VALUES (:id)", "SELECT count(*) AS sold FROM sold"], row: { sold: t.int } })
    .map({ id: t.text, sold: t.int.nullable }, ({ id, sold }) => ({ id, sold }))
    .output("booked");
  j.query(
    "sums",
    { customer: t.text, cents: t.int },
    "Select Istream(customer, Sum(cents) As cents) From orders [Range 10 Minutes] Group By customer",
  ).output("spending");
});
`;

export const WATCH = `CREATE STREAM orders (at TIMESTAMP, id TEXT, customer TEXT, cents INT) TIMESTAMP BY at;

CREATE QUERY spending AS
Select Istream(customer, Sum(cents) As cents) From orders [Range 10 Minutes] Group By customer;

CREATE QUERY pairs AS
Select Istream(A.id As id, B.id As earlier)
From orders [Now] A Join orders [Range 10 Minutes] B On A.customer = B.customer And B.at < A.at;

CREATE QUERY latest AS
Select customer, id From orders [Partition By customer Rows 1];
`;
