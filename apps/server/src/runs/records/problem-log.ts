import type { Problem } from "@millrace/shared";
import type { KeptFile } from "./kept-file.ts";
import type { Latest } from "./latest-records.ts";

/** For each kind, so that a flood of late events leaves room for the errors. */
const MAX_BYTES_PER_KIND = 64 * 2 ** 20;
const NAMES = { rejected: "rejected records", late: "late events", error: "errors" };

/** How much of each kind is in the file. */
export type LoggedProblems = Partial<Record<Problem["kind"], { count: number; sizeBytes: number }>>;

/** Writes a run's problems in full up to a bound, and then one line that says that the rest are left out. */
export class ProblemLog {
  private readonly logged: LoggedProblems;

  constructor(
    private readonly file: KeptFile,
    /** Is told of each kind that reaches the bound. */
    private readonly downloadHolds: Latest["downloadHolds"],
    saved: LoggedProblems = {},
    private readonly maxBytes = MAX_BYTES_PER_KIND,
  ) {
    this.logged = structuredClone(saved);
  }

  add(problem: Problem): void {
    const { kind } = problem;
    if (kind in this.downloadHolds) return;
    const logged = (this.logged[kind] ??= { count: 0, sizeBytes: 0 });
    if (logged.sizeBytes < this.maxBytes) {
      const line = `${JSON.stringify(problem)}\n`;
      this.file.append(line);
      logged.count++;
      logged.sizeBytes += Buffer.byteLength(line);
    } else {
      const leftOut = `This file ends at the first ${logged.count} ${NAMES[kind]}. Later ones are counted in the run's totals, and left out`;
      this.file.append(`${JSON.stringify({ kind, leftOut })}\n`);
      this.downloadHolds[kind] = logged.count;
    }
  }

  save(): LoggedProblems {
    return structuredClone(this.logged);
  }
}
