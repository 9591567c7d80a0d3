/** Past either of these, what has been measured counts half, so that the figures follow the data. */
const REMEMBERED_ROWS = 65_536;
const REMEMBERED_MS = 50;
const TRUSTED_GROWTH = 4;

/** What an operator has lately cost and made. Until it has run, it is taken to be cheap and to keep every row. */
export class Profile {
  private rowsIn = 1;
  private rowsOut = 1;
  private busyMs = 1e-4;

  get rowCostMs(): number {
    return this.busyMs / this.rowsIn;
  }

  /** Rows made for each row taken. */
  get selectivity(): number {
    return this.rowsOut / this.rowsIn;
  }

  /** How many rows it is likely to manage in this time. An estimate from few rows is trusted only for a few more. */
  rowsWithin(timeMs: number): number {
    return Math.ceil(Math.min(timeMs / this.rowCostMs, TRUSTED_GROWTH * this.rowsIn));
  }

  record(rowsIn: number, rowsOut: number, busyMs: number): void {
    if (rowsIn + rowsOut === 0) return;
    const kept = this.rowsIn > REMEMBERED_ROWS || (this.busyMs > REMEMBERED_MS && this.rowsIn >= 2) ? 0.5 : 1;
    this.rowsIn = kept * this.rowsIn + rowsIn;
    this.rowsOut = kept * this.rowsOut + rowsOut;
    this.busyMs = kept * this.busyMs + busyMs;
  }
}

/** Rows that wait, and that reached the job together. */
export interface Waiting {
  readonly rows: number;
  readonly arrivedMs: number;
}

/** An operator as its scheduler sees it. */
export interface Schedulable {
  /** Higher than that of every operator that it reads. */
  readonly place: number;
  readonly profile: Profile;
  readonly rowBytesIn: number;
  readonly rowBytesOut: number;
  /** The operators that read it, and how many queries end in it. */
  readonly readers: readonly Schedulable[];
  readonly outlets: number;
  /** When the cause of its most pressing work reached the job. */
  readonly oldestArrivalMs: number;
  waiting(): Iterable<Waiting>;
}
