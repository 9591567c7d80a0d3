import { createHash } from "node:crypto";
import type { PreparationPlan } from "../plan/invocation-plan.ts";
import { valueBinder } from "./bind-values.ts";

/** A preparation is known by what it does, so a redeploy runs only those that are new. The names are stored. */
export function preparationNames(preparations: readonly PreparationPlan[]): string[] {
  const digests = preparations.map(({ sql, values }) => {
    const bound = valueBinder(sql, [])({}, values).flat();
    const text = JSON.stringify([sql.statements.map(({ parts }) => parts), bound.map((value) => value?.toString())]);
    return createHash("sha256").update(text).digest("hex").slice(0, 16);
  });
  return digests.map((digest, at) => `${digest}/${digests.slice(0, at).filter((each) => each === digest).length}`);
}
