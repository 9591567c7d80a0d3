import { open } from "node:fs/promises";
import { COLUMN, ledgerWorkload } from "../ledger-workload.ts";
import { generate } from "../workload.ts";

const HEADER = "ts,kind,src,dst,src_asset,dst_asset,amount,asset_amount\n";
/** The events repeat after this many, with later timestamps. */
const DISTINCT_EVENTS = 1_000_000;

/** Writes the ledger's steady events as CSV. With `isSorted` false, the same events stand newest first. */
export async function writeLedgerFile(path: string, events: number, isSorted: boolean): Promise<void> {
  const { length, columns } = generate(await ledgerWorkload(0, 1), { events: Math.min(events, DISTINCT_EVENTS) });
  const others = columns.filter((_, column) => column !== COLUMN.ts);
  const tails = Array.from({ length }, (_, row) => others.map((column) => column[row]).join(","));
  const file = await open(path, "w");
  try {
    let text = HEADER;
    for (let line = 0; line < events; line++) {
      const ts = isSorted ? line : events - 1 - line;
      text += `${ts},${tails[ts % tails.length]}\n`;
      if (text.length < 2 ** 20) continue;
      await file.appendFile(text);
      text = "";
    }
    await file.appendFile(text);
  } finally {
    await file.close();
  }
}
