import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const manifest = (name, fields) => JSON.stringify({ name, version: "1.0.0", types: "index.d.ts", ...fields });

/** A job that imports its own files, and each kind of package. */
export const SHOP = {
  "shop.ts": `import { job, t } from "millrace";
import { double, loadedAt } from "classic";
import increment from "modern";
import { negate } from "import-only";
import { refuse } from "job-kit";
import { priceOf, type Sale } from "./lib/prices.ts";

export default job("shop", { params: { bonus: t.int.default(0) } }, (j, { bonus }) => {
  const totals = j.table("totals", { key: { sku: t.text }, columns: { cents: t.int.default(0) } });
  const add = (row: { cents: number }, sale: Sale) => (row.cents += priceOf(sale) + bonus);
  j.stream("sales", { sku: t.text })
    .transact("sell", {
      access: (op) => ({ total: op.modify(totals, (e) => e.sku, (row, e) => (e.sku === "gin" ? refuse() : add(row, e))) }),
      output: { total: t.int.nullable, marks: t.text },
      postprocess: (_, outcome) => ({
        total: outcome.committed ? outcome.values.total : null,
        marks: [double(2), increment(2), negate(2), loadedAt > 0].join(),
      }),
    })
    .reply()
    .output("results");
});
`,
  "lib/prices.ts": `import list from "./prices.json";
import { UNKNOWN } from "../job.ts";
export type Sale = { sku: string };
export function priceOf({ sku }: Sale): number {
  if (!(sku in list)) throw new Error(UNKNOWN);
  return (list as Record<string, number>)[sku];
}
`,
  "lib/prices.json": '{ "tea": 250 }',
  // The server calls every job job.ts, and this text has a character that ends a comment.
  "job.ts": 'export const UNKNOWN = "no such\u2028price";\n',
  "node_modules/classic/package.json": manifest("classic", {}),
  "node_modules/classic/index.js": "exports.double = (n) => 2 * n; exports.loadedAt = Date.now() + Math.random();",
  "node_modules/classic/index.d.ts": "export function double(n: number): number; export const loadedAt: number;",
  "node_modules/modern/package.json": manifest("modern", { type: "module", main: "index.js" }),
  "node_modules/modern/index.js": "export default (n) => n + 1;",
  "node_modules/modern/index.d.ts": "export default function increment(n: number): number;",
  "node_modules/import-only/package.json": manifest("import-only", {
    type: "module",
    exports: { import: "./index.js" },
  }),
  "node_modules/import-only/index.js": "export const negate = (n) => -n;",
  "node_modules/import-only/index.d.ts": "export function negate(n: number): number;",
  "node_modules/job-kit/package.json": manifest("job-kit", { peerDependencies: { millrace: "*" } }),
  "node_modules/job-kit/index.js": 'exports.refuse = () => require("millrace").abort("not for sale");',
  "node_modules/job-kit/index.d.ts": 'export function refuse(): import("millrace").Aborted;',
};

export const MARKS = "4,3,-2,true";

export function writeFiles(dir, files) {
  for (const [path, text] of Object.entries<string>(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  return dir;
}
