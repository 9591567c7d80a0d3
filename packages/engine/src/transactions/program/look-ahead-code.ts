import type { OperationPlan, Step } from "../../plan/plan.ts";
import { findInts } from "../../state/find-ints.ts";
import { NO_ROW } from "../../state/row-store.ts";
import { Unbound } from "../graph/graph.ts";
import { conditions, guarded, isPrepared, isStatic, key } from "./operation-code.ts";
import type { Scope } from "./scope.ts";

/*
 * In a large table a lookup is two cache misses, and a loop that acts on each row before it looks for the next waits for
 * every one. So the loops first gather the keys of a stretch of transactions and look them up together, which lets the
 * misses overlap. `ahead` then holds, for each site and transaction, a row, `Unbound.inactive`, or NO_ROW where the
 * loop must work it out for itself.
 */
export const STRETCH = 256;

/** `lookAhead(from, to)`, for at most STRETCH transactions. */
export function lookAheadFunction(scope: Scope): string {
  const sitesOn = (k: number): number =>
    scope.sites.steps.filter((step) => isForeseen(scope, step) && scope.tableIndex(step) === k).length;
  const tables = scope.tables.map((_, k) => k).filter((k) => sitesOn(k) > 0);
  if (tables.length === 0) return "function lookAhead() {}";
  const transaction = (m: number): string => {
    const steps = scope.members[m].transaction.steps.filter((step) => isForeseen(scope, step));
    if (steps.length === 0) return "";
    return `if (!(${scope.isDuplicate(m)}) && ${isPrepared(scope, m)}) {
      ${steps.map((step) => gatherKey(scope, m, step)).join("\n")}
    } else pending.failure = null;`;
  };
  return `const ahead = new Int32Array(${scope.sites.steps.length * STRETCH});
    ${tables.map((k) => `const keys${k} = new Float64Array(${sitesOn(k) * STRETCH}), places${k} = new Int32Array(keys${k}.length);`).join("\n")}
    function lookAhead(from, to) {
      ahead.fill(${NO_ROW});
      let value${tables.map((k) => `, count${k} = 0`).join("")};
      for (let t = from; t < to; t++) {
        ${scope.dispatch((_, m) => transaction(m))}
      }
      ${tables.map((k) => `${scope.helper(findInts)}(${scope.table(k)}, keys${k}, count${k}, ahead, places${k});`).join("\n")}
    }`;
}

/** An expression for what is known of an operation's row in transaction `t` of the stretch that starts at `from`. */
export function foreseenRow(scope: Scope, step: OperationPlan): string {
  return isForeseen(scope, step) ? `ahead[${placeOf(scope, step)}]` : String(NO_ROW);
}

function isForeseen(scope: Scope, step: Step): step is OperationPlan {
  return (
    step.kind !== "collect" &&
    !step.list &&
    !step.keyIsComputed &&
    scope.tables[scope.tableIndex(step)].layout.hasIntKey
  );
}

/** A failure is left for the operation's turn, when it will happen again. */
function gatherKey(scope: Scope, m: number, step: OperationPlan): string {
  const k = scope.tableIndex(step);
  const place = placeOf(scope, step);
  return `${guarded(`${conditions(scope, m, step, step.guards.filter(isStatic), `ahead[${place}] = ${Unbound.inactive}; break failing;`)}
      ${key(scope, m, step)}
      keys${k}[count${k}] = value; places${k}[count${k}++] = ${place};`)}
    if (pending.failure !== null) pending.failure = null;`;
}

function placeOf(scope: Scope, step: OperationPlan): string {
  return `${scope.sites.numberOf(step) * STRETCH} + t - from`;
}
