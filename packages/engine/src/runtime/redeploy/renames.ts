import type { Field } from "../../columns/field.ts";
import { isDeclaredTable, type JobPlan } from "../../plan/plan.ts";

/** Transact operators, invoke operators and queries are `operator`. */
export type NameKind = "stream" | "table" | "operator" | "output";

export interface Named {
  readonly name: string;
  readonly renamedFrom?: string;
}

/**
 * What an item of the new code was in the old. A declared rename counts once, so it can stay in the code, and its old
 * name can be used again.
 */
export function formerOf<Item extends Named>(
  item: Named,
  before: readonly Item[],
  after: readonly Named[],
): Item | null {
  const called = (name?: string): Item | undefined => before.find((old) => old.name === name);
  const origin = ({ name, renamedFrom }: Named): Item | undefined =>
    called(name)?.renamedFrom === renamedFrom ? undefined : called(renamedFrom);
  const namesake = called(item.name);
  return origin(item) ?? (namesake && !after.some((other) => origin(other) === namesake) ? namesake : null);
}

interface Declared extends Named {
  readonly fields: readonly Field[];
}

/** The old names of what edited code declares. Each is null for something new, and the same name if it has none other. */
export class Renames {
  constructor(
    private readonly before: JobPlan,
    private readonly after: JobPlan,
  ) {}

  formerName(kind: NameKind, name: string): string | null {
    return this.former(kind, name)?.name ?? null;
  }

  /** `owner` is the new name of a stream or table. */
  formerColumn(owner: string, column: string): string | null {
    const kind = declared(this.after, "table").some(({ name }) => name === owner) ? "table" : "stream";
    const fields = declared(this.after, kind).find(({ name }) => name === owner)?.fields ?? [];
    const field = fields.find(({ name }) => name === column) ?? { name: column };
    return formerOf(field, this.former(kind, owner)?.fields ?? [], fields)?.name ?? null;
  }

  private former(kind: NameKind, name: string): Declared | null {
    const after = declared(this.after, kind);
    return formerOf(after.find((item) => item.name === name) ?? { name }, declared(this.before, kind), after);
  }
}

export function declared({ nodes, tables }: JobPlan, kind: NameKind): Declared[] {
  const sources = nodes.filter((node) => node.kind === "source");
  switch (kind) {
    case "stream":
      return sources.filter((node) => !isDeclaredTable(node));
    case "table":
      return [
        ...tables.map((table) => ({ ...table, fields: [...table.keyFields, ...table.fields] })),
        ...sources.filter(isDeclaredTable),
      ];
    case "operator":
      return nodes.filter(({ kind }) => kind === "transact" || kind === "invoke" || kind === "query");
    case "output":
      return nodes.filter(({ kind }) => kind === "output");
  }
}
