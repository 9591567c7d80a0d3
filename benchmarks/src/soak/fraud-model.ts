export const PARAMS = { cards: 5000, credit: 1_000_000_000, tiny: 200, large: 50_000 };

export interface Payment {
  readonly card: number;
  readonly amount: number;
}

export interface Alert extends Payment {
  readonly probes: number;
  readonly approved: boolean;
  readonly name: string;
  readonly email: string;
  readonly rowCount: number;
  readonly error: null;
}

/**
 * What the fraud example must make of its payments, one at a time. It has no clock: under the soak's load a card's
 * tiny payments lie seconds apart, far within the pattern's ten minutes.
 */
export class FraudModel {
  readonly totals = { events: 0, committed: 0, aborted: 0 };
  readonly credits = new Map<number, number>();
  readonly alerts: Alert[] = [];
  private readonly probes = new Map<number, number>();

  apply({ card, amount }: Payment): void {
    const credit = this.credits.get(card) ?? PARAMS.credit;
    const probes = this.probes.get(card) ?? 0;
    const approved = amount <= credit;
    if (approved) this.credits.set(card, credit - amount);
    this.totals.events++;
    this.totals[approved ? "committed" : "aborted"]++;
    this.probes.set(card, approved && amount <= PARAMS.tiny ? probes + 1 : 0);
    if (amount < PARAMS.large || probes < 3) return;
    const holder = { name: `holder ${card}`, email: `holder${card}@mail.example`, rowCount: 1, error: null };
    this.alerts.push({ card, probes, amount, approved, ...holder });
  }
}
