import { CallError } from "../../invocation/call-error.ts";
import type { DatabaseSession } from "../../invocation/database-session.ts";
import { KeptReceipts } from "../../invocation/kept-receipts.ts";
import { NEVER_MS } from "../../invocation/receipts.ts";
import type { RunContext } from "../run-context.ts";
import type { LoggedCalls } from "./logged-calls.ts";

const PRUNE_EVERY_MS = 1000;

/** Holds a durable operator's writes until the database is known to agree with the log, and then prunes its receipts. */
export class ReceiptKeeping {
  private readonly receipts: KeptReceipts;
  private isChecked = false;

  constructor(
    private readonly context: RunContext,
    private readonly session: DatabaseSession,
    readonly calls: LoggedCalls,
    private readonly operator: string,
    private readonly idPrefix: string,
  ) {
    this.receipts = new KeptReceipts(session.database, idPrefix);
    calls.holds++;
    context.wakeups.hold(this.check());
  }

  async prune(): Promise<void> {
    if (this.isChecked && this.calls.holds === 0) await this.receipts.prune(this.calls.settled);
  }

  private async check(): Promise<void> {
    const { receipts, session, operator } = this;
    const { settled, allowed } = this.calls.logged();
    try {
      // An operator of this name that a redeploy removed may have left receipts.
      if (allowed === 0 && !this.context.durability.wasRestored) await session.retrier().call(() => receipts.clear());
      const { pruned, written } = await session.retrier().call(() => receipts.extent());
      if (pruned > settled || written > allowed) {
        throw new Error(
          `The database is ahead of the job: "${operator}" has made ${Math.max(pruned, written)} calls, and the job's state knows of ${settled}. ` +
            "Restore the database to the same moment. Or, to make the later writes again, run this there: " +
            `DELETE FROM millrace_calls WHERE expires_ms >= ${NEVER_MS} AND id LIKE '${this.idPrefix.replaceAll("'", "''")}%'`,
        );
      }
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      if (this.context.control.isStopping) return;
      throw new Error(`Can't use the table millrace_calls: ${error.message}`, { cause: error });
    }
    this.isChecked = true;
    this.calls.holds--;
    void session.repeat(PRUNE_EVERY_MS, () => this.prune());
  }
}
