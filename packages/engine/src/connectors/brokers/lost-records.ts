import type { RejectedRecord } from "@millrace/shared";
import { InputError } from "../../errors.ts";
import type { ReadRequest } from "../../formats/index.ts";

/** Stops the job, unless it is set to skip. Then the loss is a rejected record, so that it is counted and can be seen. */
export function reportLoss(
  { input, label }: ReadRequest,
  whenLost: "stop" | "skip" | undefined,
  line: number,
  cause: string,
): RejectedRecord {
  if (whenLost !== "skip") throw new InputError(`${label}: ${cause}. To go on without them, add #when-lost=skip.`);
  return { kind: "rejected", input, file: label, line, field: null, cause, raw: "" };
}
