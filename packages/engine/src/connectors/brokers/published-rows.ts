import type { Bookmark, Delivery, SinkPosition, SinkTarget } from "../connector.ts";
import { rowId, rowMessages } from "../sinks/row-messages.ts";

export interface RowMessage {
  /** The row's place in its delivery. */
  readonly row: number;
  readonly id: string;
  readonly body: Buffer;
}

/** The rows that a sink finds at its broker past its stored position: published just before a crash or a failure. */
export class PublishedRows {
  private readonly prefix: string;
  private readonly numbers = new Set<number>();
  private end = 0;

  constructor(
    private readonly target: SinkTarget,
    private readonly stored: SinkPosition,
  ) {
    this.prefix = rowId(target, 0).slice(0, -1);
  }

  isOwn(id: string | undefined): id is string {
    return id?.startsWith(this.prefix) ?? false;
  }

  note(id: string | undefined): void {
    if (!this.isOwn(id)) return;
    const number = Number(id.slice(this.prefix.length));
    if (!(number >= this.stored.rows)) return;
    this.numbers.add(number);
    this.end = Math.max(this.end, number + 1);
  }

  /** With rows beyond a gap, the bookmark stays where it was, so that they are found again. */
  position(bookmark: Bookmark): SinkPosition {
    let { rows } = this.stored;
    while (this.numbers.delete(rows)) rows++;
    return { ...this.stored, rows, holds: Math.max(rows, this.end), ...(this.numbers.size === 0 && { bookmark }) };
  }

  /** Whether no row was found beyond this delivery. */
  endsWithin({ first, rows }: Delivery): boolean {
    return this.end <= first + rows.length;
  }

  /** The delivery's messages that the broker lacks, or all if they are sent again on purpose. */
  missing(delivery: Delivery): RowMessage[] {
    return rowMessages(this.target, delivery).flatMap((body, row) =>
      delivery.resent === undefined && this.numbers.has(delivery.first + row)
        ? []
        : { row, id: `${this.prefix}${delivery.first + row}`, body: Buffer.from(body) },
    );
  }
}
