import { UsageError } from "@millrace/engine";
import { ResultFile } from "../../result-file.ts";
import { causeOf } from "../../system-error.ts";
import { STANDARD_STREAM } from "./flags/flags.ts";

/** The file that a flag names, or standard output. */
export function openResult(path: string): ResultFile {
  try {
    return path === STANDARD_STREAM ? ResultFile.standardOutput() : ResultFile.open(path);
  } catch (error) {
    throw new UsageError(`Can't write to ${path}: ${causeOf(error)}`);
  }
}
