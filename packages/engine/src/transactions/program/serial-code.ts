import { writes, type ListPlan, type OperationPlan } from "../../plan/plan.ts";
import { ENTRY_HEADER_CELLS } from "../../state/journal.ts";
import { Unbound } from "../graph/graph.ts";
import { foreseenRow } from "./look-ahead-code.ts";
import {
  compute,
  conditions,
  findRow,
  guarded,
  isPrepared,
  isStatic,
  key,
  listItems,
  reserveRow,
  tableLocals,
} from "./operation-code.ts";
import { admission, answerDuplicate, concludeAbort, concludeCommit } from "./outcome-code.ts";
import { BEFORE_OPERATIONS, versionWidthOf } from "./program.ts";
import { pastVersions, refuseImpurity } from "./row-support.ts";
import type { Scope } from "./scope.ts";

/**
 * The strategy `serial`: one loop that works on the tables in place, and undoes an abort from the journal. A second copy
 * times the functions of one transaction in each stretch. With those branches, V8 makes slower code of the loop.
 */
export function serialFunction(scope: Scope, isTimed: boolean): string {
  const entryCells = entryCellsOf(scope);
  const transaction = (m: number): string => {
    const { steps, results } = scope.members[m].transaction;
    return `${answerDuplicate(scope, m)}
      let site = ${BEFORE_OPERATIONS}, end = 0;
      if (${isPrepared(scope, m)}) ${guarded(steps.map((step) => (step.kind === "collect" ? list(scope, m, step, isTimed) : operation(scope, m, step, isTimed))).join("\n"))}
      if (pending.failure === null) {
        if (tracksChanges) host.commit(t, end);
        ${concludeCommit(scope, m, scope.values(results))}
      } else {
        ${scope.probing("fail(t, site, index)")}
        if (end > 0) host.rollBack(end);
        ${concludeAbort(scope, m, "site", "index", "takeFailure()")}
      }`;
  };
  return `function ${isTimed ? "timedStretch" : "serialStretch"}(from, to) {
    const { journal, tracksChanges, images } = host;
    ${isTimed ? "const timed = (from + to) >> 1;" : ""}
    let entries = journal.makeRoom(${scope.sites.steps.length * entryCells}), value, row = 0, count = 0, t = from;
    ${tableLocals(scope)}
    ${scope.tables.map((_, k) => `cells${k} = store${k};`).join(" ")}
    ${scope.probing("begin(from)")}
    for (; t < to; t++) {
      ${admission(scope, "false")}
      ${scope.dispatch((_, m) => transaction(m))}
    }
    operations += count;
    return t;
  }`;
}

function operation(scope: Scope, m: number, step: OperationPlan, isTimed: boolean): string {
  const k = scope.tableIndex(step);
  const { stride, versionAt, versionWidth } = scope.tables[k].layout;
  const site = scope.sites.numberOf(step);
  const saved = Array.from(
    { length: versionWidth },
    (_, at) => `entries[end + ${ENTRY_HEADER_CELLS + at}] = store${k}[base + ${at}];`,
  );
  const staticGuards = step.guards.filter(isStatic);
  const skip = `${scope.result(step)} = undefined; break site${site};`;
  return `site${site}: {
    site = ${site};
    ${scope.probing("enter()")}
    row = ${foreseenRow(scope, step)};
    ${staticGuards.length > 0 ? `if (row === ${Unbound.inactive}) { ${skip} }\nif (row < 0) { ${conditions(scope, m, step, staticGuards, skip)} }` : ""}
    ${conditions(scope, m, step, step.guards.slice(staticGuards.length), skip)}
    count++;
    if (row < 0) {
      ${key(scope, m, step)}
      ${findRow(scope, k)}
      if (row < 0) { ${reserveRow(scope, k)} cells${k} = store${k}; }
    }
    if (images !== null) images.touch(${k}, row);
    ${isTimed ? "if (t === timed) host.enterFunction();" : ""}
    base = row * ${stride} + ${versionAt};
    ${writes(step) ? `entries[end] = ${k}; entries[end + 1] = row; ${saved.join(" ")} end += ${entryCellsOf(scope)};` : ""}
    ${step.kind === "window" ? `const past = ${scope.helper(pastVersions)}(${scope.table(k)}, row, time${m}[i] - ${step.windowMs});` : ""}
    ${compute(scope, m, step, "past")}
    ${isTimed ? "if (t === timed) host.leaveFunction();" : ""}
    ${step.kind === "delete" ? `${scope.table(k)}.mayBeAbsent(row);` : ""}
    ${scope.result(step)} = value;
  }
  ${scope.probing(`leave(t, ${site}, index)`)}`;
}

function list(scope: Scope, m: number, step: ListPlan, isTimed: boolean): string {
  const site = scope.sites.numberOf(step);
  const room = `end + (list${site}.length * ${step.operations.length} + ${scope.sites.steps.length}) * ${entryCellsOf(scope)}`;
  return `{
    const gathered = [];
    site${site}: {
      site = ${site};
      ${scope.probing("enter()")}
      ${conditions(scope, m, step, step.guards, `break site${site};`)}
      if (list${site} === null) { ${listItems(scope, m, step)} ${scope.helper(refuseImpurity)}(); }
      entries = journal.makeRoom(${room});
      for (index = 0; index < list${site}.length; index++) {
        item = list${site}[index];
        ${step.operations.map((inner) => operation(scope, m, inner, isTimed)).join("\n")}
        gathered.push(Object.freeze(${scope.values(step.results)}));
      }
    }
    ${scope.probing("enter()")}
    ${scope.result(step)} = Object.freeze(gathered);
    ${scope.probing(`leave(t, ${site}, 0)`)}
  }`;
}

function entryCellsOf(scope: Scope): number {
  return ENTRY_HEADER_CELLS + versionWidthOf(scope.tables);
}
