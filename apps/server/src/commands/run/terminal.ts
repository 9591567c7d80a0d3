import type { InvocationRecord, OperatorAborts, RunTotals } from "@millrace/shared";
import { countOf, formatCount } from "@millrace/shared/counts";
import { printable } from "../sql/table-lines.ts";

const BAR_WIDTH = 24;
const LISTED_REASONS = 3;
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
    this.showBar(progress, `${countOf(events, "event")}  ${rate(events, seconds)}`);
  }

  showBar(progress: number | null, text: string): void {
    if (!this.showsBar) return;
    const filled = Math.round(Math.min(1, progress ?? 0) * BAR_WIDTH);
    const bar = `${"█".repeat(filled).padEnd(BAR_WIDTH, "░")} ${Math.floor((progress ?? 0) * 100)}%  `;
    const line = `${progress === null ? "" : bar}${text}`;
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
    (committed + aborted > 0 || outputRows === 0) &&
      `${formatCount(committed)} committed, ${formatCount(aborted)} aborted`,
    duplicates > 0 && countOf(duplicates, "duplicate"),
    countOf(outputRows, "output row"),
    rejected > 0 && `${formatCount(rejected)} rejected`,
    late > 0 && `${formatCount(late)} late`,
    errors > 0 && countOf(errors, "error"),
  ];
  return `${countOf(events, "event")} in ${seconds.toFixed(2)} s (${rate(events, seconds)}): ${parts.filter(Boolean).join(", ")}`;
}

/** A job needn't output its aborts, and then nothing else would say why they came. */
export function abortsLine({ operator, reasons, otherReasons, errors }: OperatorAborts): string {
  const others = reasons.slice(LISTED_REASONS).reduce((sum, { count }) => sum + count, otherReasons);
  const parts = [
    ...reasons.slice(0, LISTED_REASONS).map(({ reason, count }) => `${formatCount(count)} × ${printable(reason)}`),
    others > 0 && `${formatCount(others)} for other reasons`,
    errors > 0 && `${formatCount(errors)} on an error`,
  ];
  return `${JSON.stringify(operator)} aborted: ${parts.filter(Boolean).join("; ")}\n`;
}

export function invocationLine(record: InvocationRecord): string {
  const { operator, target, scheme, reason, calls, failed, retries, times, simulatedRoundTripMs } = record;
  const ms = (value: number): string => `${value.toFixed(2)} ms`;
  const parts = [
    `${countOf(calls, "call")} to ${{ sqlite: "SQLite", postgresql: "PostgreSQL", function: "a function" }[target]}`,
    failed > 0 && `${formatCount(failed)} failed`,
    retries > 0 && `${formatCount(retries)} retried`,
    reason === null ? scheme : `adaptive (${scheme} at the end)`,
    times && `i ${ms(times.intervalMs)}, t ${ms(times.transactionMs)}, d ${ms(times.roundTripMs)}`,
    simulatedRoundTripMs > 0 && `with a simulated round trip of ${simulatedRoundTripMs} ms`,
  ];
  return `${JSON.stringify(operator)}: ${parts.filter(Boolean).join(", ")}\n`;
}

function rate(events: number, seconds: number): string {
  return `${formatCount(seconds > 0 ? Math.round(events / seconds) : 0)}/s`;
}
