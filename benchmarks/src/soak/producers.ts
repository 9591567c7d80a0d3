import { deepStrictEqual } from "node:assert";
import { setTimeout as delay } from "node:timers/promises";
import { Random } from "../random.ts";
import { PARAMS, type FraudModel, type Payment } from "./fraud-model.ts";

export const PRODUCERS = 8;
export const EVENTS_PER_SECOND = 5000;
const LARGEST_POST = 200;
const GIVE_UP_MS = 120_000;

interface Target {
  /** The job's URL. */
  readonly url: string;
  readonly ingestToken: string;
  readonly readToken: string;
}

/** Each producer has cards of its own and one post under way, so a card's order of payments is known. */
export class Producers {
  readonly counts = { posts: 0, retries: 0, replayed: 0, lookups: 0 };

  constructor(
    private readonly target: Target,
    private readonly model: FraudModel,
  ) {}

  async run(until: AbortSignal): Promise<void> {
    await Promise.all(Array.from({ length: PRODUCERS }, (_, producer) => this.produce(producer, until)));
    // A query sees an instant once time has passed it. This payment raises no alert of its own.
    await delay(10);
    await this.post("last", [{ card: 1, amount: PARAMS.tiny + 1 }]);
  }

  private async produce(producer: number, until: AbortSignal): Promise<void> {
    const random = new Random(0x9e3779b9 + producer);
    const drawCard = (): number => 1 + producer + PRODUCERS * random.below(PARAMS.cards / PRODUCERS);
    // After an outage a producer is behind its schedule, and catches up as fast as it is answered.
    let dueMs = performance.now();
    for (let number = 0; !until.aborted; number++) {
      const length = 1 + random.below(LARGEST_POST);
      const payments = Array.from({ length }, () => ({ card: drawCard(), amount: drawAmount(random) }));
      await this.post(`${producer}-${number}`, payments);
      if (random.below(10) === 0) await this.lookUp(random.pick(payments).card);
      dueMs += (1000 * length * PRODUCERS) / EVENTS_PER_SECOND;
      await delay(Math.max(0, dueMs - performance.now()));
    }
  }

  private async post(key: string, payments: readonly Payment[]): Promise<void> {
    const { response, body } = await this.untilAnswered("streams/payments", {
      method: "POST",
      headers: { authorization: `Bearer ${this.target.ingestToken}`, "idempotency-key": key },
      body: JSON.stringify(payments),
    });
    deepStrictEqual(
      JSON.parse(body),
      payments.map(() => ({ outcome: "accepted" })),
    );
    for (const payment of payments) this.model.apply(payment);
    this.counts.posts++;
    if (response.headers.has("idempotent-replayed")) this.counts.replayed++;
  }

  private async lookUp(card: number): Promise<void> {
    const credit = this.model.credits.get(card);
    if (credit === undefined) return;
    const headers = { authorization: `Bearer ${this.target.readToken}` };
    const { body } = await this.untilAnswered(`tables/accounts/${card}`, { headers });
    deepStrictEqual(JSON.parse(body), { card, credit });
    this.counts.lookups++;
  }

  /** Sends again after what the manual says may be sent again. */
  private async untilAnswered(path: string, init: RequestInit): Promise<{ response: Response; body: string }> {
    const signal = AbortSignal.timeout(GIVE_UP_MS);
    let lastCause = "";
    while (!signal.aborted) {
      try {
        const response = await fetch(`${this.target.url}/${path}`, { ...init, signal });
        const body = await response.text();
        if (response.status !== 429 && response.status < 500) return { response, body };
        lastCause = body;
      } catch (error) {
        lastCause = String(error);
      }
      this.counts.retries++;
      await delay(200);
    }
    throw new Error(`${path} had no answer in ${GIVE_UP_MS / 1000} s: ${lastCause}`);
  }
}

/** Many tiny and large ones, for a steady flow of alerts, and some that no credit covers. */
function drawAmount(random: Random): number {
  const share = random.share();
  if (share < 0.5) return 1 + random.below(PARAMS.tiny);
  if (share < 0.8) return PARAMS.tiny + 1 + random.below(8000);
  return random.below(40_000) + (share < 0.95 ? PARAMS.large : PARAMS.credit + 1);
}
