import type { StandIn } from "@millrace/shared/preview";
import { JobError } from "../../errors.ts";
import type { JobPlan } from "../../plan/plan.ts";

/** With these, SQL on the scratch database could write to another file. */
const REACHING_OUT = ["ATTACH", "VACUUM"];

/** What a preview does in place of the job's calls. Throws a JobError for SQL that it can't keep to itself. */
export function standInsOf({ nodes, preparations }: JobPlan): StandIn[] {
  const invokes = nodes.filter((node) => node.kind === "invoke");
  const transactions = [
    ...invokes.flatMap(({ invocation: { target }, location }) =>
      target.kind === "sql" ? { ...target, location } : [],
    ),
    ...preparations.map(({ sql }) => ({ sql, location: null })),
  ];
  for (const { sql, location } of transactions) {
    const word = sql.statements.map(({ words }) => words[0]).find((first) => REACHING_OUT.includes(first));
    if (word) throw new JobError([{ message: `A preview runs no ${word}, which can change a real file`, location }]);
  }
  const namesOf = (kind: string): string[] =>
    invokes.filter(({ invocation }) => invocation.target.kind === kind).map(({ name }) => name);
  const standIns: StandIn[] = [];
  if (transactions.length > 0) standIns.push({ kind: "scratch-database", operators: namesOf("sql") });
  if (namesOf("function").length > 0) standIns.push({ kind: "skipped-function", operators: namesOf("function") });
  return standIns;
}
