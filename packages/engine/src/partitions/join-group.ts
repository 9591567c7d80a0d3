import { setTimeout as sleep } from "node:timers/promises";
import { brokerLabel, type BrokerAddress } from "@millrace/shared";
import { SetupError } from "../connectors/brokers/reconnecting-source.ts";
import { messageOf, UsageError } from "../errors.ts";
import { LeaseMembership } from "./leases.ts";
import type { Candidate, Membership, Owner } from "./ownership.ts";

const STEPS_PER_LEASE = 5;
const LONGEST_PAUSE_MS = 1000;
/** A partition that has stopped shouldn't wait long for its next owner. */
const RETIRING_PAUSE_MS = 100;

export interface GroupOptions {
  /** An address for each input, all of Kafka or all of JetStream. The group is at the first. */
  readonly inputs: readonly BrokerAddress[];
  readonly self: Candidate;
  readonly owner: Owner;
  /** Hands all partitions over, and leaves. */
  readonly signal: AbortSignal;
  /** The broker can't be reached, and why; or it can again: null. */
  onTrouble(trouble: string | null): void;
}

/**
 * Takes part in a group until the signal has had its effect. Rejects with a UsageError if the instance doesn't fit.
 * While the broker is out of reach the owner keeps what it has, since the fence is in the shared folder.
 */
export async function joinGroup(options: GroupOptions): Promise<void> {
  const { inputs, self, signal, onTrouble } = options;
  const membership = await membershipOf(options);
  const pauseMs = Math.min(LONGEST_PAUSE_MS, self.leaseMs / STEPS_PER_LEASE);
  signal.addEventListener("abort", () => membership.retire());
  let [hasWorked, trouble] = [false, null as string | null];
  try {
    while (!signal.aborted || !(membership.isIdle || trouble !== null)) {
      const before = trouble;
      try {
        await membership.step();
        [hasWorked, trouble] = [true, null];
      } catch (error) {
        if (error instanceof UsageError) throw error;
        if (error instanceof SetupError && !hasWorked)
          throw new UsageError(`${brokerLabel(inputs[0])}: ${error.message}`);
        trouble = messageOf(error);
      }
      if (trouble !== before) onTrouble(trouble);
      await (signal.aborted ? sleep(RETIRING_PAUSE_MS) : sleep(pauseMs, undefined, { signal }).catch(() => {}));
    }
  } finally {
    await membership.leave();
  }
}

async function membershipOf({ inputs, self, owner }: GroupOptions): Promise<Membership> {
  if (inputs[0].kind === "kafka") return new (await import("./kafka-group.ts")).KafkaMembership(inputs, self, owner);
  const { JetStreamLeases } = await import("./jetstream-leases.ts");
  return new LeaseMembership(new JetStreamLeases(inputs[0], self), self, owner);
}
