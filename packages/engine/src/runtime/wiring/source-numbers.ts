import { MAX_SOURCES } from "../../columns/batch.ts";
import type { PlanNode } from "../../plan/plan.ts";
import type { Stateful } from "../../storage/saved.ts";

export const SOURCE_NUMBERS_PART = "source-numbers";

export interface SavedSourceNumbers {
  readonly byPath: readonly (readonly [path: string, number: number])[];
  /** The range of all numbers that were ever given. */
  readonly lowest: number;
  readonly highest: number;
}

/**
 * The numbers that order tied events and open their ids: from 0 for streams, ticks and queries, and below 0 for
 * expiries. Each keeps its number through redeploys, and one that is added gets a number that none has had.
 */
export class SourceNumbers implements Stateful<SavedSourceNumbers> {
  private readonly numbers = new Map<PlanNode, number>();
  private lowest = 0;
  private highest = -1;

  constructor(private readonly paths: ReadonlyMap<PlanNode, string>) {
    this.numberTheRest();
  }

  readonly of = (node: PlanNode): number => this.numbers.get(node) ?? -1;

  save(): SavedSourceNumbers {
    const byPath = [...this.numbers].map(([node, number]) => [this.paths.get(node) as string, number] as const);
    return { byPath, lowest: this.lowest, highest: this.highest };
  }

  restore({ byPath, lowest, highest }: SavedSourceNumbers): void {
    const saved = new Map(byPath);
    this.numbers.clear();
    for (const [node, path] of this.paths) if (saved.has(path)) this.numbers.set(node, saved.get(path) as number);
    [this.lowest, this.highest] = [lowest, highest];
    this.numberTheRest();
  }

  private numberTheRest(): void {
    const rest = [...this.paths.keys()].filter((node) => !this.numbers.has(node));
    for (const node of rest.filter(({ kind }) => kind === "source" || kind === "ticks" || kind === "query"))
      this.numbers.set(node, this.highest + 1 < MAX_SOURCES ? ++this.highest : this.firstFree(0, 1));
    for (const node of rest.filter(({ kind }) => kind === "expired").reverse())
      this.numbers.set(node, -this.lowest < MAX_SOURCES ? --this.lowest : this.firstFree(-1, -1));
  }

  private firstFree(start: number, step: number): number {
    const taken = new Set(this.numbers.values());
    let number = start;
    while (taken.has(number)) number += step;
    return number;
  }
}
