import { SINK_DEFAULTS, type SinkSettings } from "@millrace/shared";
import { recordAt } from "../../columns/rows.ts";
import { recordToJson } from "../../formats/index.ts";
import type { Sink } from "../connector.ts";
import type { DeadLetterStore } from "./dead-letters.ts";
import { Destination } from "./destination.ts";
import { reconcile } from "./reconcile.ts";
import type { SinkRecord } from "./records.ts";
import type { Part, RowLog } from "./row-log.ts";
import { readParts, RowReader } from "./row-reader.ts";

const QUOTED_ROW_LENGTH = 300;

export interface Route {
  readonly settings: SinkSettings;
  readonly record: SinkRecord;
  readonly outbox: RowLog;
  readonly letters: DeadLetterStore;
  createSink(jobId: string): Sink;
  /** Makes the record durable. */
  save(): Promise<void>;
}

/** Moves rows from an outbox to one sink, or to its dead letters. Its methods are called one at a time. */
export class Courier {
  destination: Destination;
  readonly reader: RowReader;
  /** The oldest row that is being sent again, which the outbox must keep. */
  pinned = Infinity;
  /** The most rows that the sink can have had from this data directory. */
  private ceiling = 0;

  constructor(
    private readonly route: Route,
    private readonly guard: ConstructorParameters<typeof Destination>[2],
  ) {
    const { record, outbox } = route;
    this.destination = this.newDestination();
    this.reader = new RowReader(outbox, record.next);
  }

  get hasRoomForLetters(): boolean {
    const { letters, settings } = this.route;
    return letters.sizeBytes < (settings.maxDeadBytes ?? SINK_DEFAULTS.maxDeadBytes);
  }

  async connect(): Promise<void> {
    const { record, letters, outbox, settings } = this.route;
    const { destination } = this;
    const ceiling = Math.max(this.ceiling, record.ceiling ?? 0);
    const found = await destination.open({ ...record.confirmed, resent: letters.record.resolved });
    const knowsPosition = destination.sink.knowsPosition === true;
    const opening = { found, knowsPosition, ceiling, oldest: outbox.start, whenAhead: settings.whenAhead };
    const isSettled = reconcile(record, letters, opening);
    this.reader.moveTo(record.next);
    await this.route.save();
    if (isSettled) {
      this.ceiling = Math.max(ceiling, found.rows, found.holds ?? 0);
      destination.isOpen = true;
      await this.reader.peek(1);
    } else {
      await destination.close();
      this.destination = this.newDestination();
    }
  }

  /** Delivers some rows. False if there are none yet. */
  async deliver(): Promise<boolean> {
    const { record, letters, settings } = this.route;
    const part = await this.reader.peek(this.destination.maxRows);
    if (!part) return false;
    this.ceiling = Math.max(this.ceiling, endOf(part));
    await this.destination.send(part, {
      written: (piece, bookmark) => {
        record.confirmed = { rows: endOf(piece), bookmark: bookmark ?? record.confirmed.bookmark };
        this.moveTo(endOf(piece));
      },
      refused: async (row, reason) => {
        if ((settings.whenRefused ?? SINK_DEFAULTS.whenRefused) === "retry")
          throw new Error(`${refusal(row, reason)}. Mend the destination, or set when-refused=dead-letter`);
        if (!this.hasRoomForLetters) throw new Error(refusal(row, reason));
        await letters.add(row, reason, () => this.moveTo(endOf(row)));
        await this.route.save();
      },
    });
    return true;
  }

  /** Makes dead letters of the oldest rows, until at most this much waits. */
  async evict(keptBytes: number, reason: string): Promise<void> {
    const { letters, outbox } = this.route;
    // Opening it again will tell whether a write that was under way has landed.
    await this.destination.close();
    await outbox.log.sync();
    for (const end = outbox.end; this.reader.place < end;) {
      if (!(await this.reader.peek(1)) || (this.reader.waitingBytes <= keptBytes && keptBytes > 0)) break;
      const { waitingBytes, place } = this.reader;
      const excessRows = Math.ceil((outbox.end - place) * (1 - keptBytes / waitingBytes));
      const part = (await this.reader.peek(Math.max(1, excessRows))) as Part;
      await letters.add(part, reason, (letter) => {
        letters.record.doubt ??= { row: part.first, letter };
        this.moveTo(endOf(part));
      });
    }
    await this.route.save();
  }

  async resend(from: number, to: number): Promise<void> {
    const { outbox, letters } = this.route;
    this.pinned = from;
    try {
      for await (const part of readParts(outbox, from, to, this.destination.maxRows)) {
        await this.destination.send(part, {
          resent: () => letters.record.resolved,
          written: () => undefined,
          refused: (row, reason) => Promise.reject(new Error(refusal(row, reason))),
        });
      }
    } finally {
      this.pinned = Infinity;
    }
  }

  /** Gives the number of rows that it has delivered. */
  async resendLetters(): Promise<number> {
    const { record, letters } = this.route;
    let delivered = 0;
    for await (const part of letters.read(this.destination.maxRows)) {
      await this.destination.send(part, {
        resent: endOf,
        written: (piece, bookmark) => {
          record.confirmed = { ...record.confirmed, bookmark: bookmark ?? record.confirmed.bookmark };
          letters.resolveBefore(endOf(piece));
          delivered += piece.rows.length;
        },
        refused: async (row, reason) => {
          await letters.add(row, reason, () => letters.resolveBefore(endOf(row)));
          await this.route.save();
        },
      });
    }
    await this.route.save();
    return delivered;
  }

  private moveTo(row: number): void {
    this.route.record.next = row;
    this.reader.moveTo(row);
  }

  private newDestination(): Destination {
    const { record } = this.route;
    return new Destination(this.route.createSink(record.jobId), record.output, this.guard);
  }
}

function endOf({ place, rows }: Part): number {
  return place + rows.length;
}

function refusal({ first, fields, rows }: Part, reason: string): string {
  const json = recordToJson(fields, recordAt(fields, rows, 0));
  const quoted = json.length > QUOTED_ROW_LENGTH ? `${json.slice(0, QUOTED_ROW_LENGTH)}…` : json;
  return `row ${first}, ${quoted}, was refused: ${reason}`;
}
