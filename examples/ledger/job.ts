/**
 * Deposits and transfers move money between accounts and assets, and no balance ever falls below zero.
 *
 * This is the Streaming Ledger workload. Raise `work` to make each operation cost more, and watch the scheduler
 * move from one thread to many.
 */
import { abort, job, t, type Aborted, type Draw, type Row } from "millrace";

const EVENT = {
  ts: t.int,
  kind: t.text,
  src: t.int,
  dst: t.int,
  src_asset: t.int,
  dst_asset: t.int,
  amount: t.int,
  asset_amount: t.int,
};
type Event = Row<typeof EVENT>;

const PARAMS = {
  /** The balance of every account and asset that hasn't been used yet. */
  initial: t.int.default(1000),
  /** Rounds of an integer hash in each operation, which stand in for a costly function. */
  work: t.int.default(0),
  /** The work is done only from this `ts` on. */
  workFrom: t.int.default(0),
  /** When above 0, every transfer also credits this much to the fee account. */
  fee: t.int.default(0),
};

const FEE_ACCOUNT = -1;

export default job("ledger", { params: PARAMS }, (j, { initial, work, workFrom, fee }) => {
  const events = j.stream("events", EVENT, { time: "ts" });
  const accounts = j.table("accounts", { key: { id: t.int }, columns: { balance: t.int.default(initial) } });
  const assets = j.table("assets", { key: { id: t.int }, columns: { balance: t.int.default(initial) } });

  /** Adds to a balance if the source covers it, and returns the balance that it found. */
  function post(row: { balance: number }, change: number, covered: boolean, ts: number): number | Aborted {
    const { balance } = row;
    if (work > 0 && ts >= workFrom && hash(balance, work) === 0) return abort("bad checksum");
    if (!covered) return abort("insufficient funds");
    row.balance = balance + change;
    return balance;
  }

  events
    .transact("post", {
      access: (op) => {
        const transfer = op.when((e) => e.kind === "transfer");
        const debit = transfer.modify(
          accounts,
          (e) => e.src,
          (account, e) => post(account, -e.amount, account.balance >= e.amount, e.ts),
        );
        const debitAsset = transfer.modify(
          assets,
          (e) => e.src_asset,
          (asset, e) => post(asset, -e.asset_amount, asset.balance >= e.asset_amount, e.ts),
        );
        // A deposit has no debit, so its credits find `undefined` there.
        const credit = op.using({ debit }).modify(
          accounts,
          (e) => e.dst,
          (account, e, c) => post(account, e.amount, covers(c.debit, e.amount), e.ts),
        );
        const creditAsset = op.using({ debitAsset }).modify(
          assets,
          (e) => e.dst_asset,
          (asset, e, c) => post(asset, e.asset_amount, covers(c.debitAsset, e.asset_amount), e.ts),
        );
        const operations = { debit, debitAsset, credit, creditAsset };
        if (fee <= 0) return operations;

        const creditFee = transfer.modify(
          accounts,
          () => FEE_ACCOUNT,
          (account, e) => post(account, fee, true, e.ts),
        );
        return { ...operations, creditFee };
      },
      output: { kind: t.text, committed: t.bool },
      postprocess: ({ kind }, { committed }) => ({ kind, committed }),
    })
    .output("results");

  const keys = t.int.default(100_000);
  const mix = { skew: t.float.default(0.2), deposits: t.float.default(0.25), aborts: t.float.default(0.01) };
  events
    .generator("steady", { events: 1_000_000, settings: { keys, ...mix } }, (draw, settings) =>
      drawEvent(draw, settings.keys, settings),
    )
    .generator("dynamic", { events: 1_200_000, settings: { keys } }, (draw, settings) =>
      drawEvent(draw, settings.keys, DYNAMIC_STEPS[Math.floor((draw.index * DYNAMIC_STEPS.length) / draw.count)]),
    );
});

function covers(source: number | undefined, amount: number): boolean {
  return source === undefined || source >= amount;
}

/** Xorshift. It never reaches 0 from an odd start, but the compiler can't know that, so it must do every round. */
function hash(value: number, rounds: number): number {
  let bits = value | 1;
  for (let round = 0; round < rounds; round++) {
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    bits ^= bits << 5;
  }
  return bits;
}

interface Mix {
  /** Zipf θ of the keys. */
  readonly skew: number;
  /** The share of events that are deposits. */
  readonly deposits: number;
  /** The share of transfers that ask for more than any account holds. */
  readonly aborts: number;
}

/** Four phases of three steps each: only deposits, rising skew, falling deposits, rising aborts. */
const DYNAMIC_STEPS: readonly Mix[] = [
  ...[1, 1, 1].map((deposits) => ({ skew: 0, deposits, aborts: 0 })),
  ...[0.2, 0.4, 0.6].map((skew) => ({ skew, deposits: 0.25, aborts: 0.01 })),
  ...[0.45, 0.25, 0.05].map((deposits) => ({ skew: 0.2, deposits, aborts: 0.01 })),
  ...[0.2, 0.4, 0.6].map((aborts) => ({ skew: 0.2, deposits: 0.25, aborts })),
];

function drawEvent(draw: Draw, keys: number, { skew, deposits, aborts }: Mix): Event {
  const isDeposit = draw.chance(deposits);
  const overdraws = !isDeposit && draw.chance(aborts);
  return {
    ts: draw.index,
    kind: isDeposit ? "deposit" : "transfer",
    src: draw.zipf(keys, skew),
    dst: draw.zipf(keys, skew),
    src_asset: draw.zipf(keys, skew),
    dst_asset: draw.zipf(keys, skew),
    amount: overdraws ? 1_000_000_000 : draw.int(1, 100),
    asset_amount: draw.int(1, 100),
  };
}
