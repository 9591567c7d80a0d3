import { eventsOf, type Guard, type ListPlan, type OperationPlan, type Step } from "../../plan/plan.ts";
import { PRESENT } from "../../state/row-layout.ts";
import { quote } from "../../user-code/generated-code.ts";
import { versionWidthOf } from "./program.ts";
import { abortCrossing, abortMissingRow, itemsOf, keyParts, refuseOperations } from "./row-support.ts";
import { needsPreparing, requiredField, type Scope } from "./scope.ts";

/*
 * The pieces of an operation that the serial loop and the graph have in common. They run inside a block labelled
 * `failing`, which they leave when a failure is pending, and use the locals `value` and `row`.
 */

export const CHECK = "if (pending.failure !== null) break failing;";

export function isStatic(guard: Guard): boolean {
  return !guard.usesResults;
}

/** Wraps code that calls user functions: a throw becomes the pending failure. */
export function guarded(code: string): string {
  return `failing: try {\n${code}\n} catch (error) { recordThrow(error); }`;
}

/** Does `otherwise` at the first of these conditions that is false. */
export function conditions(scope: Scope, m: number, step: Step, guards: readonly Guard[], otherwise: string): string {
  return guards
    .map((guard) => {
      const call = `${scope.constant(guard.predicate, "when")}(${scope.eventOf(m, step)}, ${contextFor(scope, m, step, guard.usesResults)})`;
      return `value = ${call}; ${CHECK}\nif (value !== true && (value === false || !truthOf(value))) { ${otherwise} }`;
    })
    .join("\n");
}

/** Leaves the operation's key in `value`: a number for a table with an int key, unless `asParts`; otherwise its parts. */
export function key(scope: Scope, m: number, operation: OperationPlan, asParts = false): string {
  const k = scope.tableIndex(operation);
  const context = contextFor(scope, m, operation, operation.keyIsComputed);
  const call = `value = ${scope.constant(operation.key, "key")}(${scope.eventOf(m, operation)}, ${context}); ${CHECK}`;
  const toParts = `${scope.helper(keyParts)}(${scope.table(k)}, value)`;
  const hasParts = asParts || !scope.tables[k].layout.hasIntKey;
  const conformed = hasParts
    ? `value = ${toParts}; ${CHECK}`
    : `if (!Number.isSafeInteger(value)) { ${toParts}; break failing; }`;
  return `${call}\n${conformed}${partitionCheck(scope, m, operation, hasParts)}`;
}

/** A key of another partition fails like one that doesn't fit, so no strategy ever looks its row up. */
function partitionCheck(scope: Scope, m: number, operation: OperationPlan, hasParts: boolean): string {
  const { keyFields, partitionBy } = operation.table;
  if (partitionBy === undefined) return "";
  const events = eventsOf(scope.members[m]);
  const ofEvent = `event${m}[${quote(events.partitionBy as string)}]`;
  const at = keyFields.findIndex(({ name }) => name === partitionBy);
  const table = scope.table(scope.tableIndex(operation));
  return `\nif (${hasParts ? `value[${at}]` : "value"} !== ${ofEvent}) {
    ${scope.helper(abortCrossing)}(${table}, ${hasParts ? "value" : "[value]"}, ${at}, ${ofEvent}, ${events.partitions}); ${CHECK}
  }`;
}

/** The locals `store{k}`, which hold the tables' cells. */
export function tableLocals(scope: Scope): string {
  return scope.tables.map((_, k) => `let store${k} = ${scope.table(k)}.cells;`).join("\n");
}

/** Sets `row` from the key in `value`; it is negative if there is none. */
export function findRow(scope: Scope, k: number): string {
  return `row = ${scope.table(k)}.${scope.tables[k].layout.hasIntKey ? "findInt" : "find"}(value);`;
}

export function reserveRow(scope: Scope, k: number): string {
  const parts = scope.tables[k].layout.hasIntKey ? "[value]" : "value";
  return `row = ${scope.table(k)}.mayBeAbsent(${scope.table(k)}.add(${parts})); store${k} = ${scope.table(k)}.cells;`;
}

/** Copies a version of table k's from `cells[from]` to an attempt's place among the graph's `versions`. */
export function copyVersion(scope: Scope, k: number, cells: string, from: string, attempt: string): string {
  const copies = [...scope.tables[k].layout.absentVersion].map(
    (_, at) => `versions[target + ${at}] = ${cells}[source + ${at}];`,
  );
  return `const source = ${from}, target = ${attempt} * ${versionWidthOf(scope.tables)}; ${copies.join(" ")}`;
}

/** Calls the operation's function on the version at `cells{k}[base]`, and leaves its result in `value`. */
export function compute(scope: Scope, m: number, operation: OperationPlan, windowVersions: string): string {
  const k = scope.tableIndex(operation);
  const { layout, plan } = scope.tables[k];
  const site = scope.sites.numberOf(operation);
  const call = (...leading: string[]): string => {
    const context = operation.kind === "window" ? `early${site}` : `context${site}`;
    return `value = ${scope.constant(operation.compute, operation.kind)}(${[...leading, scope.eventOf(m, operation), context].join(", ")}); ${CHECK}`;
  };
  const copyResult = `if (typeof value === "object" || typeof value === "function" || typeof value === "symbol") { value = plainData(value); ${CHECK} }`;
  const exists = `exists = cells${k}[base] === ${PRESENT};`;
  switch (operation.kind) {
    case "window":
      return [call(windowVersions), copyResult].join("\n");
    case "read":
      return [exists, call(`reader${k}`), copyResult].join("\n");
    case "delete": {
      const clear = [...layout.absentVersion].map(
        (cell, at) => `cells${k}[base + ${at}] = ${Object.is(cell, -0) ? "-0" : cell};`,
      );
      return [exists, call(`reader${k}`), copyResult, ...clear].join("\n");
    }
    case "modify": {
      const required = requiredField(plan);
      // The function goes first, so that it can abort with a reason of its own.
      const create = required
        ? `{ ${call(`missing${k}`)} ${scope.helper(abortMissingRow)}(${scope.table(k)}, ${scope.constant(required, "field")}); break failing; }`
        : `cells${k}[base] = ${PRESENT};`;
      return [exists, `if (!exists) ${create}`, call(`writer${k}`), copyResult].join("\n");
    }
    case "write": {
      const assignments = plan.fields.map(({ name, type }) => {
        const fallback = `${scope.constant(type, "type")}.defaultValue`;
        return `{ const given = value[${quote(name)}]; writer${k}[${quote(name)}] = given === undefined ? ${fallback} : given; }`;
      });
      const isRow = `if (typeof value !== "object" || value === null || value instanceof Promise) checkRow(value);`;
      return [exists, call(), isRow, ...assignments, CHECK, `cells${k}[base] = ${PRESENT}; value = undefined;`].join(
        "\n",
      );
    }
  }
}

/** Leaves a list's items in `value`. */
export function listItems(scope: Scope, m: number, list: ListPlan): string {
  const call = `${scope.constant(list.items, "items")}(${scope.eventOf(m, list)}, plain${m})`;
  return `value = ${call}; ${CHECK}\nvalue = ${scope.helper(itemsOf)}(value);`;
}

export function listsOf(scope: Scope, m: number): ListPlan[] {
  return scope.members[m].transaction.steps.filter((step) => step.kind === "collect");
}

/**
 * `prepare{m}(t)` sets `prepared` and each `list{s}`, which is null if its condition is false or something in it fails;
 * such a failure comes again in the list's turn. It returns false, with a failure pending, if the transaction can't start.
 */
export function prepareFunction(scope: Scope, m: number): string {
  const { maxOperations } = scope;
  const member = scope.members[m];
  if (!needsPreparing(scope, member)) return "";
  const { preprocess, steps } = member.transaction;
  const lists = listsOf(scope, m);
  const names = lists.map((list) => `list${scope.sites.numberOf(list)}`);
  const remembered = ["prepared", ...names];
  const gather = lists.map((list, at) => {
    const attempt = `${conditions(scope, m, list, list.guards.filter(isStatic), "break failing;")}\n${listItems(scope, m, list)}\n${names[at]} = value;`;
    return `${names[at]} = null;\n${guarded(attempt)}\npending.failure = null;
      if (${names[at]} !== null) count += ${names[at]}.length * ${list.operations.length};`;
  });
  return `${names.map((name) => `var ${name};`).join(" ")}
    function prepare${m}(t) {
      const known = preparations[t];
      if (known !== undefined) { ${remembered.map((name, at) => `${name} = known[${at}];`).join(" ")} return true; }
      let value, count = ${steps.length - lists.length};
      ${preprocess ? guarded(`value = ${scope.constant(preprocess, "preprocess")}(event${m}, plain${m}); ${CHECK}\nprepared = plainData(value);`) : ""}
      if (pending.failure !== null) return false;
      ${gather.join("\n")}
      ${guarded(`if (count > ${maxOperations}) ${scope.helper(refuseOperations)}(count, ${maxOperations});`)}
      if (pending.failure !== null) return false;
      preparations[t] = [${remembered.join(", ")}];
      return true;
    }`;
}

/** A condition: the current transaction is ready for its operations. */
export function isPrepared(scope: Scope, m: number): string {
  return needsPreparing(scope, scope.members[m]) ? `prepare${m}(t)` : "true";
}

function contextFor(scope: Scope, m: number, step: Step, withResults: boolean): string {
  if (withResults) return `early${scope.sites.numberOf(step)}`;
  return step.kind !== "collect" && step.list ? `plainItem${m}` : `plain${m}`;
}
