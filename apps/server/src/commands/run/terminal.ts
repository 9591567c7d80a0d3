import type { InvocationRecord, RunTotals } from "@millrace/shared";

const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** Standard error: messages, and below them a progress bar if it is a terminal. */
export class Terminal {
  private barIsShown = false;

  constructor(private readonly showsBar: boolean) {}

  print(text: string | Uint8Array): void {
    this.clearBar();
    process.stderr.write(text);
  }

  showProgress({ events, seconds }: RunTotals, progress: number | null): void {
    if (!this.showsBar) return;
    const filled = Math.round(Math.min(1, progress ?? 0) * BAR_WIDTH);
    const bar = `${"█".repeat(filled).padEnd(BAR_WIDTH, "░")} ${Math.floor((progress ?? 0) * 100)}%  `;
    const line = `${progress === null ? "" : bar}${count(events, "event")}  ${rate(events, seconds)}`;
    process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
    this.barIsShown = true;
  }

  clearBar(): void {
    if (this.barIsShown) process.stderr.write(CLEAR_LINE);
    this.barIsShown = false;
  }
}

export function summaryOf(totals: RunTotals): string {
  const { events, seconds, committed, aborted, outputRows, duplicates, rejected, late, errors } = totals;
  const parts = [
    // Output without a transaction comes from a job that has none.
    (committed + aborted > 0 || outputRows === 0) && `${digits(committed)} committed, ${digits(aborted)} aborted`,
    duplicates > 0 && count(duplicates, "duplicate"),
    count(outputRows, "output row"),
    rejected > 0 && `${digits(rejected)} rejected`,
    late > 0 && `${digits(late)} late`,
    errors > 0 && count(errors, "error"),
  ];
  return `${count(events, "event")} in ${seconds.toFixed(2)} s (${rate(events, seconds)}): ${parts.filter(Boolean).join(", ")}`;
}

export function invocationLine(record: InvocationRecord): string {
  const { operator, target, scheme, reason, calls, failed, retries, times, simulatedRoundTripMs } = record;
  const ms = (value: number): string => `${value.toFixed(2)} ms`;
  const parts = [
    `${count(calls, "call")} to ${{ sqlite: "SQLite", postgresql: "PostgreSQL", function: "a function" }[target]}`,
    failed > 0 && `${digits(failed)} failed`,
    retries > 0 && `${digits(retries)} retried`,
    reason === null ? scheme : `adaptive (${scheme} at the end)`,
    times && `i ${ms(times.intervalMs)}, t ${ms(times.transactionMs)}, d ${ms(times.roundTripMs)}`,
    simulatedRoundTripMs > 0 && `with a simulated round trip of ${simulatedRoundTripMs} ms`,
  ];
  return `${JSON.stringify(operator)}: ${parts.filter(Boolean).join(", ")}\n`;
}

function rate(events: number, seconds: number): string {
  return `${digits(seconds > 0 ? Math.round(events / seconds) : 0)}/s`;
}

function count(amount: number, noun: string): string {
  return `${digits(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

function digits(amount: number): string {
  return amount.toLocaleString("en-US");
}
