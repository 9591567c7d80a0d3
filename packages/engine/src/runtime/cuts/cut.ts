import type { Field } from "../../columns/field.ts";
import type { SavedRows } from "../../columns/saved-rows.ts";

/** Added to the name of a relation or an archive if something before it has that name. */
export const NAME_SUFFIXES = { table: "_table", relation: "_query", archive: "_archive", downsampled: "_archive" };
export const DOWNSAMPLED_SUFFIX = "_downsampled";

export interface CutPage extends SavedRows {
  /** How often each row occurs, if not once. */
  readonly copies?: Float64Array;
}

export interface CutTable {
  readonly name: string;
  readonly kind: "table" | "relation";
  readonly fields: readonly Field[];
  /** Null if it wasn't asked for. */
  readonly pages: readonly CutPage[] | null;
}

export interface CutArchive {
  readonly name: string;
  readonly folder: string;
  /** Default: all that it holds. */
  readonly upToRow?: number;
  /** If it can't be read, lists leave it out, and only a query that names it fails. */
  readonly isOptional?: boolean;
}

/** A job's state at one committed batch. It shares nothing with what the job will change. */
export interface Cut {
  readonly batch: number | null;
  /** Everything stands at the end of the same instant. */
  readonly isAligned: boolean;
  readonly tables: readonly CutTable[];
  readonly archives: readonly CutArchive[];
}

/** The names in a query, in lower case. */
export type Wanted = readonly string[] | "all";

export function isWanted(wanted: Wanted, name: string, kind: keyof typeof NAME_SUFFIXES): boolean {
  if (wanted === "all") return true;
  const own = name.toLowerCase();
  return wanted.some((each) => each === own || each.startsWith(own + NAME_SUFFIXES[kind]));
}
