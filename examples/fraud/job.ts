/**
 * Charges card payments, spots stolen cards by a pattern, and looks up whom to warn.
 *
 * A thief tries a card with a few tiny payments, and then goes for a large one. Each payment is a transaction on the
 * card's credit, a query watches the outcomes for that run, and each alert gets the card's holder from a database.
 */
import { abort, job, t } from "millrace";

/** Amounts are in cents. */
const PAYMENT = { at: t.timestamp, card: t.int, amount: t.int };

const params = {
  cards: t.int.default(5000),
  credit: t.int.default(120_000),
  tiny: t.int.default(200),
  large: t.int.default(50_000),
};

const CARD_TESTING = `
  Select * From charges Match_Recognize (
    Partition By card
    Measures Count(Probe.amount) As probes, Strike.amount As amount, Strike.approved As approved
    Pattern (Probe{3,} Strike) Within 10 Minutes
    Define Probe As approved And amount <= :tiny,
           Strike As amount >= :large)`;

export default job("fraud", { params }, (j, { cards, credit }) => {
  const payments = j.stream("payments", PAYMENT, { time: "at" });
  const accounts = j.table("accounts", { key: { card: t.int }, columns: { credit: t.int.default(credit) } });

  payments.transact("charges", {
    access: (op) => ({
      left: op.modify(
        accounts,
        (payment) => payment.card,
        (account, { amount }) => (account.credit < amount ? abort("over the limit") : (account.credit -= amount)),
      ),
    }),
    output: { card: t.int, amount: t.int, approved: t.bool },
    postprocess: ({ card, amount }, { committed }) => ({ card, amount, approved: committed }),
  });

  j.query("suspects", { card: t.int, probes: t.int, amount: t.int, approved: t.bool }, CARD_TESTING)
    .invoke("holder", {
      sql: "SELECT name, email FROM fraud_holders WHERE card = :card",
      row: { name: t.text, email: t.text },
    })
    .output("alerts");

  j.prepareDatabase(
    [
      "DROP TABLE IF EXISTS fraud_holders",
      "CREATE TABLE fraud_holders (card BIGINT PRIMARY KEY, name TEXT NOT NULL, email TEXT NOT NULL)",
      `WITH RECURSIVE cards (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM cards WHERE n < :cards)
       INSERT INTO fraud_holders SELECT n, 'holder ' || n, 'holder' || n || '@mail.example' FROM cards`,
    ],
    { cards },
  );

  // A payment a second. Each thousand has one stolen card, which is used once a minute, six times over.
  payments.generator("shoppers", { events: 100_000 }, (draw) => {
    const at = Date.UTC(2025, 0, 1) + draw.index * 1000;
    const minute = (draw.index % 1000) / 60;
    if (minute > 5 || !Number.isInteger(minute)) return { at, card: draw.int(1, cards), amount: draw.int(100, 8000) };
    const card = 1 + ((Math.floor(draw.index / 1000) * 997) % cards);
    const strikes = minute === 5 || draw.chance(0.15);
    return { at, card, amount: strikes ? draw.int(50_000, 90_000) : draw.int(1, 200) };
  });
});
