import type { Rows } from "@millrace/engine";
import { Digest } from "./digest.ts";
import { COLUMN } from "./ledger-workload.ts";
import type { Answer, Contender } from "./race.ts";

const INITIAL_BALANCE = 1000;

type LedgerEvent = { readonly kind: string } & Readonly<Record<Exclude<keyof typeof COLUMN, "kind">, number>>;
type Balances = Map<number, { balance: number }>;
type Result = { readonly kind: string; readonly committed: boolean };

/** The baseline: the ledger as one would write it without an engine, a loop over Maps of objects. */
export class LedgerLoop implements Contender {
  readonly name = "plain loop";
  private readonly accounts: Balances = new Map();
  private readonly assets: Balances = new Map();
  private readonly results = new Digest();
  private readonly events: Map<Rows, LedgerEvent[]>;

  /** The event objects are made beforehand, so that the loop pays neither for making them nor for their ageing. */
  constructor(segments: readonly Rows[]) {
    this.events = new Map(segments.map((segment) => [segment, toObjects(segment)]));
  }

  async time(segment: Rows): Promise<number> {
    const events = this.events.get(segment) ?? toObjects(segment);
    const startMs = performance.now();
    const results = events.map((event): Result => ({ kind: event.kind, committed: this.apply(event) }));
    const elapsedMs = performance.now() - startMs;
    for (const { kind, committed } of results) {
      this.results.add(kind);
      this.results.add(committed);
    }
    return elapsedMs;
  }

  async finish(): Promise<Answer> {
    return {
      "output results": this.results.toString(),
      "table accounts": digestOf(this.accounts),
      "table assets": digestOf(this.assets),
    };
  }

  private apply(event: LedgerEvent): boolean {
    const { accounts, assets } = this;
    if (event.kind === "transfer") {
      const account = accounts.get(event.src);
      const asset = assets.get(event.srcAsset);
      if ((account?.balance ?? INITIAL_BALANCE) < event.amount) return false;
      if ((asset?.balance ?? INITIAL_BALANCE) < event.assetAmount) return false;
      (account ?? open(accounts, event.src)).balance -= event.amount;
      (asset ?? open(assets, event.srcAsset)).balance -= event.assetAmount;
    }
    (accounts.get(event.dst) ?? open(accounts, event.dst)).balance += event.amount;
    (assets.get(event.dstAsset) ?? open(assets, event.dstAsset)).balance += event.assetAmount;
    return true;
  }
}

function open(balances: Balances, id: number): { balance: number } {
  const row = { balance: INITIAL_BALANCE };
  balances.set(id, row);
  return row;
}

function toObjects({ length, columns }: Rows): LedgerEvent[] {
  // `| 0` gives V8's small integers, as JSON.parse would. Boxed doubles would slow the loop down.
  const int = (column: number, row: number): number => Number(columns[column][row]) | 0;
  return Array.from({ length }, (_, row) => ({
    ts: int(COLUMN.ts, row),
    kind: String(columns[COLUMN.kind][row]),
    src: int(COLUMN.src, row),
    dst: int(COLUMN.dst, row),
    srcAsset: int(COLUMN.srcAsset, row),
    dstAsset: int(COLUMN.dstAsset, row),
    amount: int(COLUMN.amount, row),
    assetAmount: int(COLUMN.assetAmount, row),
  }));
}

function digestOf(balances: Balances): string {
  const digest = new Digest();
  for (const [id, { balance }] of [...balances].sort(([a], [b]) => a - b)) {
    digest.add(id);
    digest.add(balance);
  }
  return digest.toString();
}
