import { crc32 } from "node:zlib";
import { recordAt } from "../../columns/rows.ts";
import { recordToJson } from "../../formats/index.ts";
import type { Failure } from "../../user-code/failure.ts";
import type { FailedEvent, RunContext } from "../run-context.ts";
import type { Running } from "./running-mark.ts";
import { StuckEventError } from "./stuck-events.ts";

/** Once may be chance: anything can kill a process. */
const DEATHS_TO_STOP = 2;

export const SET_ASIDE: Failure = { reason: "the event was set aside", data: undefined, stack: "" };

/** Watches one operator's code. Its events are numbered from 0, in the same way in every replay. */
export class EventWatch {
  private readonly place: number;
  /** What this operator was running when the last run died. */
  private readonly suspects: Running | null;
  private readonly setAsideIds: readonly string[];
  private readonly setAsideNumbers: readonly number[];

  constructor(
    private readonly context: RunContext,
    name: string,
  ) {
    const { mark, setAsideIds } = context.stuckEvents;
    this.place = crc32(name);
    this.suspects = mark?.found?.place === this.place ? mark.found : null;
    this.setAsideIds = setAsideIds;
    this.setAsideNumbers = setAsideIds.map((id) => parseInt(id, 10));
  }

  /** The most events that may run together from this one on. */
  limitAt(number: number): number {
    if (this.isSuspect(number)) return 1;
    let next = this.suspects && this.suspects.from > number ? this.suspects.from : Infinity;
    for (const each of this.setAsideNumbers) if (each > number) next = Math.min(next, each);
    return next - number;
  }

  /** Such an event runs alone and serially, if `setsAside` lets it. */
  isSuspect(number: number): boolean {
    const { suspects } = this;
    if (suspects && number >= suspects.from && number < suspects.from + suspects.count) return true;
    return this.setAsideNumbers.includes(number);
  }

  /** Whether the user has set this suspect aside. Throws a StuckEventError if the job has died on it too often. */
  setsAside(number: number, { operator, fields, rows, row, declaredAt }: FailedEvent): boolean {
    const { place, context } = this;
    const ts = rows.time[row];
    const id = `${number}-${crc32(`${place} ${ts}`).toString(16).padStart(8, "0")}`;
    context.options.onPulse?.();
    if (this.setAsideIds.includes(id)) return true;
    if (this.deathsOn(number) < DEATHS_TO_STOP) return false;
    // The next start gives it one more try: the user may have raised a limit.
    context.stuckEvents.mark?.set({ place, from: number, count: 1, deaths: DEATHS_TO_STOP - 2 });
    const event = recordToJson(fields, recordAt(fields, rows, row));
    throw new StuckEventError({ id, operator, ts, location: declaredAt, event });
  }

  /** If `work` throws or never returns, the mark stays. */
  during<Result>(from: number, count: number, work: () => Result): Result {
    const { mark } = this.context.stuckEvents;
    if (mark === null || count === 0) return work();
    mark.set({ place: this.place, from, count, deaths: this.deathsOn(from) });
    const result = work();
    mark.clear();
    return result;
  }

  private deathsOn(number: number): number {
    const { suspects } = this;
    return suspects?.count === 1 && suspects.from === number ? suspects.deaths + 1 : 0;
  }
}
