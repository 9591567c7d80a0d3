import { ABSENT, type Cells } from "./cells.ts";
import { isRequired, missingColumns } from "./names.ts";
import type { Target } from "./request.ts";

/** Live input lacks a column if this many records, from the first on, don't have it. */
const LIVE_RECORDS_TO_FIND_COLUMNS = 100;

/** Finds out whether an input without a header lacks a column altogether. */
export class SeenColumns {
  /** The required fields that no record has had yet. */
  private unseen: number[];
  private records = 0;
  private anyFieldSeen = false;

  constructor(
    private readonly target: Target,
    private readonly live: boolean,
    private readonly namesSeen: () => string[],
  ) {
    this.unseen = [...target.fields.keys()].filter((index) => isRequired(target.fields[index], live));
  }

  /** Takes note of a record, which has a cell for each field. */
  note({ kinds }: Cells): void {
    if (this.unseen.length === 0 && this.anyFieldSeen) return;
    this.unseen = this.unseen.filter((index) => kinds[index] === ABSENT);
    this.anyFieldSeen ||= kinds.some((kind) => kind !== ABSENT);
    if (++this.records === LIVE_RECORDS_TO_FIND_COLUMNS && this.live) this.check();
  }

  /** Throws if there were records, and none had some required field, or any field at all. */
  check(): void {
    const { target, unseen } = this;
    if (target.isPiecemeal) return;
    if (this.records === 0 || target.fields.length === 0 || (this.anyFieldSeen && unseen.length === 0)) return;
    const missing = unseen.length > 0 ? unseen.map((index) => target.fields[index]) : target.fields;
    throw missingColumns(target, missing, this.namesSeen());
  }
}
