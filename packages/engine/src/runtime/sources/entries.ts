/* What a stream's channel holds. These are stored formats. */
import type { Bookmark, Received } from "../../connectors/connector.ts";
import type { Feed, Identity } from "./feeds/feed.ts";

/** The input that feeds a stream, with all that decides how its records are taken. */
export interface Origin extends Identity {
  readonly kind: Feed["kind"];
  readonly label: string;
  readonly slackMs: number;
  readonly isWitnessed: boolean;
}

/** So many of an input's records. Rows and rejections each keep their order, however the input is cut. */
export interface Count {
  readonly rows: number;
  readonly rejected: number;
}

/** What has been changed of a generator while it ran. */
export interface Tuning {
  /** As a user types them. They take the place of the input's own of the same names. */
  readonly settings: Readonly<Record<string, string>>;
  /** Events a second, or null for as many as the job takes. */
  readonly rate: number | null;
  /** So many events were made before the settings first changed. */
  readonly changedAfter?: number;
  /** The input's own rate at the time. */
  readonly givenRate: number | null;
}

/** `at` is the wall clock, in epoch milliseconds. */
export type ArrivalEntry = { readonly kind: "arrival"; readonly at: number } & Omit<
  Received,
  "acknowledge" | "backlog" | "trouble"
>;

export type Entry =
  | { readonly kind: "opened"; readonly origin: Origin }
  /** Live input is logged by content. */
  | ArrivalEntry
  /** A file or a generator can be read again, so only how far is logged. */
  | ({ readonly kind: "position"; readonly bookmark?: Bookmark } & Count)
  /** It holds for a generator's events after the last position. */
  | { readonly kind: "tuned"; readonly tuning: Tuning }
  /** Idle time has passed, and earlier events are late from now on. */
  | { readonly kind: "silence"; readonly time: number }
  /** The event that was held as a suspect has waited long enough. */
  | { readonly kind: "release"; readonly at: number }
  | { readonly kind: "end"; readonly at: number };

/** Where a stream's input stands after some entries. The counts are those of its present origin. */
export interface Cursor extends Count {
  readonly origin: Origin | null;
  readonly bookmark?: Bookmark;
  readonly tuning?: Tuning;
  /** Of the sources that have fed the stream before, in case one comes back. */
  readonly earlier: readonly { readonly identity: string; readonly bookmark: Bookmark }[];
  readonly hasEnded: boolean;
}

export const FIRST_CURSOR: Cursor = { origin: null, rows: 0, rejected: 0, earlier: [], hasEnded: false };

export function cursorAfter(cursor: Cursor, entry: Entry): Cursor {
  switch (entry.kind) {
    case "opened":
      return withOrigin(cursor, entry.origin);
    case "arrival":
      return {
        ...cursor,
        rows: cursor.rows + entry.rows.length,
        rejected: cursor.rejected + (entry.rejected?.length ?? 0),
        bookmark: entry.bookmark === undefined ? cursor.bookmark : entry.bookmark,
      };
    case "position":
      return { ...cursor, rows: entry.rows, rejected: entry.rejected, bookmark: entry.bookmark };
    case "tuned":
      return { ...cursor, tuning: entry.tuning };
    case "end":
      return { ...cursor, hasEnded: true };
    default:
      return cursor;
  }
}

export function isSameInput(a: Origin | null, b: Origin): boolean {
  return a?.kind === b.kind && a.identity === b.identity;
}

export function withOrigin(cursor: Cursor, origin: Origin): Cursor {
  if (isSameInput(cursor.origin, origin)) return { ...cursor, origin };
  const earlier = cursor.earlier.filter(({ identity }) => identity !== origin.identity);
  if (cursor.origin && cursor.bookmark !== undefined)
    earlier.push({ identity: cursor.origin.identity, bookmark: cursor.bookmark });
  const { bookmark } = cursor.earlier.find(({ identity }) => identity === origin.identity) ?? {};
  return { ...cursor, origin, rows: 0, rejected: 0, bookmark, earlier, tuning: undefined };
}
