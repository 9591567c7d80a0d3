import { parseDuration } from "../columns/duration.ts";
import { requireFunction } from "./arguments.ts";
import type { Guard, ListPlan, Locate, NamedResult, OperationPlan, Step, TablePlan, UserFunction } from "./plan.ts";

const CONTEXT_NAMES = ["time", "id", "exists", "item", "index", "__proto__"];

export interface AccessSurroundings {
  readonly locate: Locate;
  /** The plan behind one of the job's tables. */
  tablePlan(table: unknown): TablePlan;
}

interface Declaration extends AccessSurroundings {
  readonly steps: Step[];
  /** The list whose operations are being declared; "closed" once `access` has returned. */
  open: ListPlan | null | "closed";
}

/** Runs a transaction's `access` function, and returns what it declares. */
export function declareAccess(
  access: unknown,
  surroundings: AccessSurroundings,
): { steps: Step[]; results: NamedResult[] } {
  const declaration: Declaration = { ...surroundings, steps: [], open: null };
  const declare = requireFunction(access, "access") as (op: OperationsBuilder) => unknown;
  const named = declare(new OperationsBuilder(declaration, null, [], []));
  declaration.open = "closed";
  return { steps: declaration.steps, results: nameSteps(named, declaration.steps, declaration.steps) };
}

/** The `op` that `access` gets. A handle is the step itself. */
class OperationsBuilder {
  constructor(
    private readonly declaration: Declaration,
    private readonly list: ListPlan | null,
    private readonly uses: readonly NamedResult[],
    private readonly guards: readonly Guard[],
  ) {}

  read(table: unknown, key: unknown, compute: unknown = (row: object): object => ({ ...row })): Step {
    return this.add("read", table, key, compute);
  }

  write(table: unknown, key: unknown, compute: unknown): Step {
    return this.add("write", table, key, compute);
  }

  modify(table: unknown, key: unknown, change: unknown): Step {
    return this.add("modify", table, key, change);
  }

  delete(table: unknown, key: unknown, compute: unknown = rowExisted): Step {
    return this.add("delete", table, key, compute);
  }

  window(table: unknown, key: unknown, length: number | string, compute: unknown): Step {
    const windowMs = parseDuration(length);
    const step = this.add("window", table, key, compute, windowMs);
    step.table.windowMs = Math.max(step.table.windowMs ?? 0, windowMs);
    return step;
  }

  using(handles: unknown): OperationsBuilder {
    const uses = [...this.uses];
    for (const use of namedResults(handles, this.visibleSteps())) {
      const earlier = uses.find(({ name }) => name === use.name);
      if (earlier?.step === use.step) continue;
      if (earlier || CONTEXT_NAMES.includes(use.name)) {
        throw new TypeError(`The context already has "${use.name}": pass this result to using under another name`);
      }
      uses.push(use);
    }
    return new OperationsBuilder(this.declaration, this.list, uses, this.guards);
  }

  when(predicate: unknown): OperationsBuilder {
    const guard = { predicate: requireFunction(predicate, "A condition"), usesResults: this.uses.length > 0 };
    return new OperationsBuilder(this.declaration, this.list, this.uses, [...this.guards, guard]);
  }

  each(items: unknown, declare: unknown): Step {
    if (this.list !== null) throw new TypeError("Lists of operations don't nest: flatten them in preprocess");
    this.requireOpen();
    const { declaration, guards, uses } = this;
    const list: ListPlan = {
      kind: "collect",
      label: `each ${declaration.steps.length + 1}`,
      items: requireFunction(items, "The list of each"),
      operations: [],
      results: [],
      guards,
      uses,
      location: declaration.locate(),
    };
    declaration.open = list;
    const body = requireFunction(declare, "The body of each") as (op: OperationsBuilder) => unknown;
    const named = body(new OperationsBuilder(declaration, list, uses, []));
    list.results = nameSteps(named, [...declaration.steps, ...list.operations], list.operations);
    declaration.open = null;
    declaration.steps.push(list);
    return list;
  }

  private add(
    kind: OperationPlan["kind"],
    table: unknown,
    key: unknown,
    compute: unknown,
    windowMs = 0,
  ): OperationPlan {
    this.requireOpen();
    const { declaration, list, guards, uses } = this;
    const siblings: Step[] = list?.operations ?? declaration.steps;
    const computed = typeof key === "object" && key !== null && "computed" in key;
    const step: OperationPlan = {
      kind,
      label: `${kind} ${siblings.length + 1}`,
      table: declaration.tablePlan(table),
      key: requireFunction(computed ? key.computed : key, `The key of ${kind}`),
      keyIsComputed: computed,
      compute: requireFunction(compute, `The last argument of ${kind}`),
      windowMs,
      list,
      guards,
      uses,
      location: declaration.locate(),
    };
    siblings.push(step);
    return step;
  }

  private visibleSteps(): Step[] {
    return [...this.declaration.steps, ...(this.list?.operations ?? [])];
  }

  private requireOpen(): void {
    if (this.declaration.open === this.list) return;
    throw new TypeError(
      this.declaration.open === "closed"
        ? "Operations can be declared only while access runs, not from another operation's function"
        : "Inside each, declare operations with the op that each passes in, and use that op nowhere else",
    );
  }
}

const rowExisted: UserFunction = (_row: unknown, _event: unknown, context: { exists: boolean }) => context.exists;

function namedResults(handles: unknown, visible: readonly Step[]): NamedResult[] {
  if (typeof handles !== "object" || handles === null || visible.includes(handles as Step)) {
    throw new TypeError("Name operations in an object, such as { debit, credit }");
  }
  return Object.entries(handles).map(([name, step]: [string, Step]) => {
    if (name !== "__proto__" && visible.includes(step)) return { name, step };
    throw new TypeError(
      `"${name}" is not an earlier operation of this transaction. Those in a list are reached through its each`,
    );
  });
}

/** Labels the `own` steps by the first names that the returned object gives them. */
function nameSteps(named: unknown, visible: readonly Step[], own: readonly Step[]): NamedResult[] {
  const results = named === undefined ? [] : namedResults(named, visible);
  for (const { name, step } of results.toReversed()) if (own.includes(step)) step.label = name;
  return results;
}
