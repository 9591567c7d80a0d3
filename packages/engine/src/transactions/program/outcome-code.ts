import type { Member } from "../../plan/plan.ts";
import { numberedNames } from "../../user-code/generated-code.ts";
import { extraColumns } from "../transaction-batch.ts";
import { CHECK, guarded } from "./operation-code.ts";
import { Admission } from "./program.ts";
import type { Scope } from "./scope.ts";

/* What follows a transaction's end, on the coordinator: counting, dedupe and postprocess. */

export function outputFunctions(scope: Scope): string {
  const { members } = scope;
  const columns = members.map(({ node }, m) => numberedNames(`out${m}_`, node?.fields.length ?? 0));
  return `var committed = 0, aborted = 0, duplicates = 0, operations = 0;
    ${members.map((member, m) => `var ${columns[m]}, causes${m}, emitted${m} = 0;\n${concludeFunction(scope, member, m)}`).join("\n")}
    function setOutputs(outputs) {
      committed = aborted = duplicates = operations = 0;
      ${members.map((_, m) => `[${columns[m]}] = outputs[${m}].columns; causes${m} = outputs[${m}].causes; emitted${m} = 0;`).join("\n")}
    }
    function tally() {
      return { emitted: [${members.map((_, m) => `emitted${m}`).join(", ")}], committed, aborted, duplicates, operations };
    }`;
}

/** The start of a loop's turn: leaves or moves on if the transaction isn't to run. */
export function admission(scope: Scope, mayHaveRun: string): string {
  if (!scope.members.some(({ expired }) => expired)) return "";
  return `const admission = host.admit(t, ${mayHaveRun});
    if (admission === ${Admission.cut}) break;
    if (admission === ${Admission.skip}) continue;`;
}

export function answerDuplicate(scope: Scope, m: number): string {
  const { firstEvent } = extraColumns(scope.members[m]);
  if (firstEvent < 0) return "";
  return `if (${scope.isDuplicate(m)}) {
    duplicates++;
    const repeated = { ...in${m}_${firstEvent}[i].outcome, duplicate: true };
    ${scope.members[m].transaction.preprocess ? "" : `if (repeated.committed) repeated.prepared = event${m};`}
    conclude${m}(t, repeated);
    continue;
  }`;
}

export function concludeCommit(scope: Scope, m: number, values: string): string {
  const { node, expired, transaction } = scope.members[m];
  const outcome = `{ committed: true, values: ${values}, prepared: ${transaction.preprocess ? "prepared" : `event${m}`}, duplicate: false }`;
  return `${expired ? "host.expired(t);" : ""}\n${node ? `committed++; conclude${m}(t, ${remembered(scope, m, outcome)});` : ""}`;
}

export function concludeAbort(scope: Scope, m: number, site: string, item: string, failure: string): string {
  return `aborted++; conclude${m}(t, ${remembered(scope, m, `host.aborted(t, ${site}, ${item}, ${failure})`)});`;
}

function remembered(scope: Scope, m: number, outcome: string): string {
  const { firstEvent } = extraColumns(scope.members[m]);
  return firstEvent < 0 ? outcome : `in${m}_${firstEvent}[i].outcome = ${outcome}`;
}

function concludeFunction(scope: Scope, { node }: Member, m: number): string {
  if (node === null) return `function conclude${m}() {}`;
  const { transaction } = node;
  const row = transaction.postprocess
    ? `${scope.constant(transaction.postprocess, "postprocess")}(event${m}, outcome, plain${m})`
    : "{ committed: outcome.committed, reason: outcome.committed ? null : outcome.reason }";
  return `function conclude${m}(t, outcome) {
    ${guarded(`const row = ${row}; ${CHECK}
      if (row === null) return;
      ${scope.storeRow(node.fields, "row", `out${m}_`, `emitted${m}`)}
      causes${m}[emitted${m}++] = i;
      return;`)}
    host.postprocessFailed(t, takeFailure());
  }`;
}
