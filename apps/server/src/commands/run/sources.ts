import { messageOf, UsageError } from "@millrace/engine";
import type { SourceSpec } from "@millrace/shared";
import { parseSourceUrl } from "@millrace/shared/sources";
import { withVariables } from "./flags/url-variables.ts";

/** The live source that an `--input` names; null for a path. */
export function sourceSpecOf(name: string, text: string): SourceSpec | null {
  try {
    return parseSourceUrl(withVariables(text));
  } catch (error) {
    throw new UsageError(`--input ${name}: ${messageOf(error)}`);
  }
}
