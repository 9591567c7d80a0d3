import type { LogicalNode } from "../plan.ts";
import type { Name } from "../syntax/tree.ts";
import { matching } from "./names.ts";

/** A stream, table, view or query, as From finds it. */
export interface Named {
  readonly name: string;
  readonly plan: LogicalNode;
}

export class Catalog {
  /** By lower-case name. A TypeScript job's names may differ in case alone. */
  private readonly entries = new Map<string, Named[]>();

  add(named: Named): void {
    this.entries.set(named.name.toLowerCase(), [...this.alike(named.name), named]);
  }

  has(name: string): boolean {
    return this.alike(name).length > 0;
  }

  find(name: Name): Named | undefined {
    return matching(name, this.alike(name.text), (named) => named.name)[0];
  }

  names(): string[] {
    return [...this.entries.values()].flat().map(({ name }) => name);
  }

  private alike(name: string): Named[] {
    return this.entries.get(name.toLowerCase()) ?? [];
  }
}
