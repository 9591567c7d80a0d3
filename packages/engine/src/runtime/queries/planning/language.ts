import { createRequire } from "node:module";
import type * as Language from "@millrace/shared/cql";

let loaded: typeof Language | undefined;

/** The parser and optimizer. They are slow to load, which a job without queries shouldn't pay for. */
export function language(): typeof Language {
  return (loaded ??= createRequire(import.meta.url)("@millrace/shared/cql") as typeof Language);
}
