import type { JobDescription } from "@millrace/shared";

type Timed = Pick<JobDescription, "streams">;

/** Otherwise a timestamp may be a count or a number of the job's own, which no date would help to read. */
function keepsDates({ streams }: Timed): boolean {
  const types = streams.map(({ columns, timeColumn }) => columns.find(({ name }) => name === timeColumn)?.type ?? "");
  return types.length > 0 && types.every((type) => /^timestamp/i.test(type));
}

/** An event's timestamp in ISO 8601, if the job's own columns show it so. */
export function eventDate(job: Timed | null, ts: number): string | null {
  const date = new Date(ts);
  return job && keepsDates(job) && !Number.isNaN(date.getTime()) ? date.toISOString() : null;
}

/** For a sentence: a date, or else such as `timestamp 17`. */
export function formatEventTime(job: Timed | null, ts: number): string {
  return eventDate(job, ts) ?? `timestamp ${ts}`;
}
