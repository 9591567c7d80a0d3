import type { OperatorAborts } from "@millrace/shared";
import type { Stateful } from "../storage/saved.ts";
import { checkVersion } from "../storage/storage-error.ts";
import { AbortCounter } from "../transactions/abort-counter.ts";

type SavedAborts = { version: number; operators: OperatorAborts[] };

const VERSION = 1;

/** A run's aborts by reason. Like its totals they are a part of each snapshot, so a replay counts none twice. */
export class RunAborts implements Stateful<SavedAborts> {
  private readonly counters = new Map<string, AbortCounter>();

  /** Of the operators that have had any. */
  get summary(): OperatorAborts[] {
    const all = [...this.counters.values()].map(({ summary }) => summary);
    return all.filter(({ reasons, errors }) => reasons.length + errors > 0);
  }

  of(operator: string): AbortCounter {
    if (!this.counters.has(operator)) this.counters.set(operator, new AbortCounter(operator));
    return this.counters.get(operator) as AbortCounter;
  }

  save(): SavedAborts {
    return { version: VERSION, operators: this.summary };
  }

  restore({ version, operators }: SavedAborts): void {
    checkVersion("The job's count of aborts", version, VERSION);
    for (const saved of operators) this.counters.set(saved.operator, new AbortCounter(saved.operator, saved));
  }
}
