/**
 * Payments pay a fee, are safe to retry, and can hold money for 15 minutes before it is captured.
 *
 * A `transfer` pays at once. A `hold` sets the money aside, and a `capture` pays it out; a hold that nobody captures
 * in time goes back to its payer. A payment whose id was seen in the last day changes nothing and gets the first answer.
 * Over HTTP, a payment is answered with its row of `results`, and a deposit with the new balance.
 */
import { abort, decimal, job, t, type Decimal } from "millrace";

const HOLD_MS = 15 * 60_000;
const FEE_ACCOUNT = "fees";

const money = t.decimal(14, 2);

const PAYMENT = {
  at: t.timestamp,
  id: t.text,
  kind: t.enum("transfer", "hold", "capture"),
  /** A capture takes its payer and amount from its hold. */
  payer: t.text.default(""),
  payee: t.text,
  amount: money.default(decimal(0)),
  /** For a capture, the id of the hold. */
  hold: t.text.default(""),
};

const DEPOSIT = { at: t.timestamp, account: t.text, amount: money };

const PARAMS = {
  /** The balance of every account that hasn't been used yet. */
  initial: money.default(decimal(1000)),
  /** The share of each payment that goes to the fee account in place of the payee. */
  feeRate: t.decimal(5, 4).default(decimal("0.015")),
};

export default job("payments", { params: PARAMS }, (j, { initial, feeRate }) => {
  const payments = j.stream("payments", PAYMENT, { time: "at" });
  const deposits = j.stream("deposits", DEPOSIT, { time: "at" });
  const accounts = j.table("accounts", { key: { name: t.text }, columns: { balance: money.default(initial) } });
  const holds = j.table("holds", {
    key: { id: t.text },
    columns: { payer: t.text, payee: t.text, amount: money, expiresAt: t.timestamp },
    expires: "expiresAt",
  });

  const feeOn = (amount: Decimal): Decimal => amount.times(feeRate).round(2, "half-even");

  payments
    .dedupe((payment) => payment.id, "1 day")
    .transact("pay", {
      access: (op) => {
        const debit = op
          .when((payment) => payment.kind !== "capture")
          .modify(
            accounts,
            (payment) => payment.payer,
            (account, { amount }) => {
              if (!amount.greaterThan(0)) return abort("amount must be above zero");
              return account.balance.lessThan(amount) ? abort("insufficient funds") : add(account, amount.negated());
            },
          );
        const held = op
          .when((payment) => payment.kind === "hold")
          .write(
            holds,
            (payment) => payment.id,
            ({ payer, payee, amount, at }) => ({ payer, payee, amount, expiresAt: at + HOLD_MS }),
          );
        const captured = op
          .when((payment) => payment.kind === "capture")
          .delete(
            holds,
            (payment) => payment.hold,
            (hold, payment, c) => (c.exists && hold.payee === payment.payee ? hold.amount : abort("no such hold")),
          );

        const payOut = op.when((payment) => payment.kind !== "hold").using({ captured });
        const credit = payOut.modify(
          accounts,
          (payment) => payment.payee,
          (account, payment, c) => {
            const amount = c.captured ?? payment.amount;
            return add(account, amount.minus(feeOn(amount)));
          },
        );
        const fee = payOut.modify(
          accounts,
          () => FEE_ACCOUNT,
          (account, payment, c) => {
            const fee = feeOn(c.captured ?? payment.amount);
            add(account, fee);
            return fee;
          },
        );
        return { debit, held, captured, credit, fee };
      },
      output: { id: t.text, committed: t.bool, duplicate: t.bool, fee: money.nullable, reason: t.text.nullable },
      postprocess: ({ id }, outcome) => {
        const { committed, duplicate } = outcome;
        return outcome.committed
          ? { id, committed, duplicate, fee: outcome.values.fee ?? null }
          : { id, committed, duplicate, reason: outcome.reason };
      },
    })
    .reply()
    .output("results");

  deposits
    .transact("deposit", {
      access: (op) => ({
        balance: op.modify(
          accounts,
          (deposit) => deposit.account,
          (account, { amount }) => (amount.greaterThan(0) ? add(account, amount) : abort("amount must be above zero")),
        ),
      }),
      output: { balance: money.nullable, reason: t.text.nullable },
      postprocess: (_, outcome) =>
        outcome.committed ? { balance: outcome.values.balance } : { reason: outcome.reason },
    })
    .reply();

  holds.expired
    .transact("refund", {
      access: (op) => ({
        balance: op.modify(
          accounts,
          (hold) => hold.payer,
          (account, hold) => add(account, hold.amount),
        ),
      }),
      output: { hold: t.text, payer: t.text, amount: money },
      postprocess: ({ id, payer, amount }, { committed }) => (committed ? { hold: id, payer, amount } : null),
    })
    .output("refunds");

  const settings = { customers: t.int.default(10_000), retries: t.float.default(0.02) };
  // A payment a second. Of each five, the first is a hold and the last a capture of a hold from the last 20 minutes.
  payments.generator("shoppers", { events: 100_000, settings }, (draw, { customers, retries }) => {
    const at = Date.UTC(2025, 0, 1) + draw.index * 1000;
    const number = draw.chance(retries) ? Math.max(0, draw.index - draw.int(1, 30)) : draw.index;
    const id = `p${number}`;
    const shopOf = (payment: number): string => `shop${payment % 97}`;
    if (number % 5 === 4) {
      const hold = Math.max(0, number - 4 - 5 * draw.int(0, 240));
      return { at, id, kind: "capture", hold: `p${hold}`, payee: shopOf(hold) };
    }
    const payer = `customer${draw.zipf(customers, 0.4)}`;
    const amount = decimal(draw.int(100, 5000)).times("0.01");
    return { at, id, kind: number % 5 === 0 ? "hold" : "transfer", payer, payee: shopOf(number), amount };
  });
});

/** Returns the new balance. */
function add(account: { balance: Decimal }, amount: Decimal): Decimal {
  return (account.balance = account.balance.plus(amount));
}
