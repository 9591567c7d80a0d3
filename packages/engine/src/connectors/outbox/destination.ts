import type { Bookmark, Sink, SinkPosition } from "../connector.ts";
import { SinkError } from "../sinks/sink-error.ts";
import type { Part } from "./row-log.ts";
import { MAX_PART_ROWS, slicePart } from "./row-reader.ts";

/** What becomes of the pieces of a part. */
export interface Outcomes {
  /** For rows behind the sink's position: see `Delivery.resent`. */
  resent?(piece: Part): number;
  written(piece: Part, bookmark: Bookmark | undefined): void | Promise<void>;
  refused(row: Part, reason: string): Promise<void>;
}

/** Waits for the sink, unless its caller has found something better to do. */
type Guard = <Result>(work: Promise<Result>) => Promise<Result>;

const CLOSE_WAIT_MS = 2000;

/** A sink, and whether it is open. */
export class Destination {
  isOpen = false;
  private isTouched = false;

  constructor(
    readonly sink: Sink,
    private readonly output: string,
    private readonly guard: Guard,
  ) {}

  get maxRows(): number {
    return this.sink.maxRows ?? MAX_PART_ROWS;
  }

  open(stored: SinkPosition): Promise<SinkPosition> {
    this.isTouched = true;
    return this.guard(this.sink.open(stored));
  }

  /** Writes the part in order. One that is refused is halved until the row at fault is alone. */
  async send(part: Part, outcomes: Outcomes): Promise<void> {
    const { first, fields, rows } = part;
    let bookmark: Bookmark | undefined;
    try {
      const resent = outcomes.resent?.(part);
      bookmark = await this.guard(this.sink.write({ output: this.output, fields, rows, first, resent }));
    } catch (error) {
      if (!(error instanceof SinkError) || error.kind !== "refused") throw error;
      if (rows.length === 1) return outcomes.refused(part, error.message);
      const half = rows.length >> 1;
      await this.send(slicePart(part, 0, half), outcomes);
      return this.send(slicePart(part, half, rows.length), outcomes);
    }
    await outcomes.written(part, bookmark);
  }

  /** Never rejects, and doesn't wait long for a destination that may be gone. */
  async close(): Promise<void> {
    if (!this.isTouched) return;
    this.isTouched = this.isOpen = false;
    let timer: NodeJS.Timeout | undefined;
    const waitedEnough = new Promise((resolve) => (timer = setTimeout(resolve, CLOSE_WAIT_MS)));
    await Promise.race([this.sink.close().catch(() => undefined), waitedEnough]);
    clearTimeout(timer);
  }
}
