import { allSteps, writes, type ListPlan, type Member, type OperationPlan, type Step } from "../../plan/plan.ts";
import { BASE, NONE, Status, Unbound } from "../graph/graph.ts";
import { compute, conditions, copyVersion, guarded, isPrepared, isStatic, key, listItems } from "./operation-code.ts";
import { admission, answerDuplicate, concludeAbort, concludeCommit } from "./outcome-code.ts";
import { BEFORE_OPERATIONS, versionWidthOf } from "./program.ts";
import { refuseImpurity } from "./row-support.ts";
import type { Scope } from "./scope.ts";

/** `execute`, with a function of its own for each site, so that each is compiled with its user function inlined. */
export function executeFunctions(scope: Scope): string {
  const functions = scope.members.flatMap((member, m) =>
    allSteps(member.transaction).map((step) => {
      const loads = step.uses.map(
        (use, at) => `${scope.result(use.step)} = results.of(graph.parents[edge + ${at + 1}]);`,
      );
      const list = step.kind === "collect" ? null : step.list;
      return `function execute${scope.sites.numberOf(step)}(v, attempt) {
        const t = graph.transaction[v], edge = graph.parentStart[v];
        let value, row = graph.row[v];
        i = ${scope.members.length === 1 ? "t" : "rowOf[t]"};
        ${loads.join("\n")}
        if (${isPrepared(scope, m)}) {
          ${list ? enterItem(scope, m, list) : ""}
          ${guarded(step.kind === "collect" ? collect(scope, m, step) : operation(scope, m, step))}
        }
        results.putFailure(attempt, takeFailure());
        return ${Status.failed};
      }`;
    }),
  );
  return `var services, graph, results, versions;
    function setGraph(given) {
      services = given; graph = given.graph; results = given.results; versions = graph.versions;
      ${scope.tables.map((_, k) => `cells${k} = versions;`).join(" ")}
    }
    ${functions.join("\n")}
    function execute(v, attempt) {
      switch (graph.site[v]) {
        ${scope.sites.steps.map((_, site) => `case ${site}: return execute${site}(v, attempt);`).join("\n")}
      }
    }`;
}

export function finishFunction(scope: Scope): string {
  const transaction = ({ transaction: { steps, results } }: Member, m: number): string => {
    const lists = steps.filter((step) => step.kind === "collect");
    const vertexOf = (step: Step): string => {
      const items = lists
        .filter((list) => steps.indexOf(list) <= steps.indexOf(step))
        .map((list) => ` + (list${scope.sites.numberOf(list)}?.length ?? 0) * ${list.operations.length}`);
      return `first + ${steps.indexOf(step)}${items.join("")}`;
    };
    return `${answerDuplicate(scope, m)}
      if (!${isPrepared(scope, m)}) {
        ${concludeAbort(scope, m, String(BEFORE_OPERATIONS), "0", "takeFailure()")}
      } else if (failed === ${NONE}) {
        const first = graph.firstVertex[t];
        host.commitFromGraph(t);
        ${concludeCommit(
          scope,
          m,
          scope.values(results, (step) => `results.of(${vertexOf(step)})`),
        )}
      } else {
        ${concludeAbort(scope, m, "graph.site[failed]", "graph.item[failed]", "results.failureOf(failed)")}
      }`;
  };
  return `function finish(from, to) {
    let t = from;
    for (; t < to; t++) {
      const failed = graph.failedAt[t];
      ${admission(scope, `failed === ${NONE}`)}
      ${scope.dispatch(transaction)}
    }
    return t;
  }`;
}

/**
 * If the list's own condition fails, its items are skipped and the vertex that collects them reports it. The verdict is
 * kept with the results that it rests on, since the condition may itself go through a long list.
 */
function enterItem(scope: Scope, m: number, list: ListPlan): string {
  const site = scope.sites.numberOf(list);
  const position = `index = graph.item[v]; item = list${site}[index];`;
  const guards = list.guards.filter((guard) => !isStatic(guard));
  if (guards.length === 0) return position;
  const used = list.uses.map(({ step }) => scope.result(step));
  return `let verdict = preparations[t].verdict${site};
    if (verdict === undefined || ${used.map((result, at) => `!Object.is(verdict.used[${at}], ${result})`).join(" || ")}) {
      verdict = preparations[t].verdict${site} = { holds: false, used: [${used.join(", ")}] };
      ${guarded(`${conditions(scope, m, list, guards, "break failing;")}\nverdict.holds = true;`)}
      pending.failure = null;
    }
    if (!verdict.holds) return ${Status.skipped};
    ${position}`;
}

function operation(scope: Scope, m: number, step: OperationPlan): string {
  const k = scope.tableIndex(step);
  const { stride, versionAt } = scope.tables[k].layout;
  const width = versionWidthOf(scope.tables);
  const skip = `return ${Status.skipped};`;
  const bound = step.keyIsComputed
    ? `${key(scope, m, step, true)}\nif ((row = services.locate(v, attempt, value)) < 0) return ${Status.withheld};`
    : `if (row === ${Unbound.broken}) { ${key(scope, m, step)} ${scope.helper(refuseImpurity)}(); }`;
  return `if (row === ${Unbound.broken}) { ${conditions(scope, m, step, step.guards.filter(isStatic), skip)} }
    ${conditions(
      scope,
      m,
      step,
      step.guards.filter((guard) => !isStatic(guard)),
      skip,
    )}
    ${bound}
    base = attempt * ${width};
    const input = graph.input[attempt];
    if (input !== ${BASE}) { ${copyVersion(scope, k, "versions", `input * ${width}`, "attempt")} }
    else if (${step.keyIsComputed ? "true" : "attempt !== v"}) { ${copyVersion(scope, k, `${scope.table(k)}.cells`, `row * ${stride} + ${versionAt}`, "attempt")} }
    ${compute(scope, m, step, `services.window(v, attempt, time${m}[i] - ${step.windowMs})`)}
    results.put(attempt, value);
    return ${writes(step) ? Status.wrote : Status.read};`;
}

function collect(scope: Scope, m: number, step: ListPlan): string {
  const items = `list${scope.sites.numberOf(step)}`;
  const done = `results.put(attempt, Object.freeze(gathered)); return ${Status.read};`;
  return `const gathered = [];
    ${conditions(scope, m, step, step.guards, done)}
    if (${items} === null) { ${listItems(scope, m, step)} ${scope.helper(refuseImpurity)}(); }
    for (let at = 0, from = edge + ${1 + step.uses.length}; at < ${items}.length; at++, from += ${step.results.length}) {
      gathered.push(Object.freeze(${scope.values(step.results, (_, at) => `results.of(graph.parents[from + ${at}])`)}));
    }
    ${done}`;
}
