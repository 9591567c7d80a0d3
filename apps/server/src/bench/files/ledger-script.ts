// The baseline: the ledger from a CSV file to a JSON Lines file, as one would write it without an engine. It streams
// both files in large pieces, and trusts its input: no quotes, no bad values, and rows in time order.
import { once } from "node:events";
import { createReadStream, createWriteStream, writeFileSync } from "node:fs";
import { finished } from "node:stream/promises";

const INITIAL_BALANCE = 1000;

type Balances = Map<number, { balance: number }>;

const [inputPath, outputPath, statsPath] = process.argv.slice(2);
const accounts: Balances = new Map();
const assets: Balances = new Map();

function rowOf(balances: Balances, id: number): { balance: number } {
  let row = balances.get(id);
  if (row === undefined) balances.set(id, (row = { balance: INITIAL_BALANCE }));
  return row;
}

function post(line: string): string {
  const [ts, kind, src, dst, srcAsset, dstAsset, amountText, assetAmountText] = line.split(",");
  const amount = Number(amountText);
  const assetAmount = Number(assetAmountText);
  let committed = true;
  if (kind === "transfer") {
    const account = rowOf(accounts, Number(src));
    const asset = rowOf(assets, Number(srcAsset));
    committed = account.balance >= amount && asset.balance >= assetAmount;
    if (committed) {
      account.balance -= amount;
      asset.balance -= assetAmount;
    }
  }
  if (committed) {
    rowOf(accounts, Number(dst)).balance += amount;
    rowOf(assets, Number(dstAsset)).balance += assetAmount;
  }
  return `${JSON.stringify({ stream: "results", ts: Number(ts), row: { kind, committed } })}\n`;
}

const startMs = performance.now();
const output = createWriteStream(outputPath, { highWaterMark: 2 ** 20 });
let unfinished = "";
let isFirst = true;
for await (const piece of createReadStream(inputPath, "utf8")) {
  const lines = (unfinished + (piece as string)).split("\n");
  unfinished = lines.pop() ?? "";
  let text = "";
  for (let at = isFirst ? 1 : 0; at < lines.length; at++) text += post(lines[at]);
  isFirst = false;
  if (!output.write(text)) await once(output, "drain");
}
await finished(output.end());
writeFileSync(statsPath, JSON.stringify({ seconds: (performance.now() - startMs) / 1000 }));
