import type { Field } from "../../columns/field.ts";
import { formerOf, type Named } from "../../plan/former-names.ts";
import { isDeclaredTable } from "../../plan/plan.ts";
import type { LoadedJob } from "../load-job.ts";

/** Transact operators, invoke operators and queries are `operator`. A `.cql` job's query is an `output` too. */
export type NameKind = "stream" | "table" | "operator" | "output";

export interface Declared extends Named {
  readonly fields: readonly Field[];
}

/** The old names of what edited code declares. Each is null for something new, and the same name if it has none other. */
export class Renames {
  constructor(
    private readonly before: LoadedJob,
    private readonly after: LoadedJob,
  ) {}

  formerName(kind: NameKind, name: string): string | null {
    return this.former(kind, name)?.name ?? null;
  }

  /** The other way round: null for what the new code no longer has. */
  newName(kind: NameKind, formerName: string): string | null {
    return declared(this.after, kind).find(({ name }) => this.formerName(kind, name) === formerName)?.name ?? null;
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

/** A table's fields include those of its key. */
export function declared({ plan: { nodes, tables }, queries }: LoadedJob, kind: NameKind): Declared[] {
  const sources = nodes.filter((node) => node.kind === "source");
  const scriptQueries = queries?.declared.filter(({ node }) => node === null) ?? [];
  switch (kind) {
    case "stream":
      return sources.filter((node) => !isDeclaredTable(node));
    case "table":
      return [
        ...tables.map((table) => ({ ...table, fields: [...table.keyFields, ...table.fields] })),
        ...sources.filter(isDeclaredTable),
      ];
    case "operator":
      return [...nodes.filter(({ kind }) => ["transact", "invoke", "query"].includes(kind)), ...scriptQueries];
    case "output":
      return [...nodes.filter(({ kind }) => kind === "output"), ...scriptQueries];
  }
}
