import { formatStateChange, type StateDiff } from "@millrace/shared";
import { UsageError } from "../../errors.ts";

export interface RedeployOptions {
  /** Confirms the changes that drop data. Without it they are refused. */
  dropData?: boolean;
  /** Told what the deploy does to the state, before it is applied or refused. */
  onDiff?: (diff: StateDiff) => void;
}

/** Edited code wasn't deployed, and the data directory still belongs to the code that it had. */
export class RedeployError extends UsageError {
  constructor(readonly diff: StateDiff) {
    const causes = diff.changes.filter(({ effect }) => effect === (diff.isRefused ? "refused" : "dropped"));
    const heading = diff.isRefused
      ? "The edited job can't take over the state"
      : "The edited job would drop data. Declare what was renamed, or confirm with --drop-data";
    super(`${heading}:\n${causes.map((cause) => `  ${formatStateChange(cause)}`).join("\n")}`);
  }
}
