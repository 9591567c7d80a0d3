import { allSteps, writes, type GroupPlan, type Step } from "../plan/plan.ts";

export const NO_TABLE = -1;

/** A group's declared operations, numbered. Each vertex of a graph is one site applied to one event. */
export class Sites {
  readonly steps: readonly Step[];
  readonly table: Int32Array;
  readonly writes: Uint8Array;
  readonly isWindow: Uint8Array;
  /** Its key is computed from state. */
  readonly isBarrier: Uint8Array;
  readonly hasBarriers: boolean;
  private readonly numbers: Map<Step, number>;

  constructor(readonly group: GroupPlan) {
    const steps = group.members.flatMap(({ transaction }) => allSteps(transaction));
    this.steps = steps;
    this.numbers = new Map(steps.map((step, site) => [step, site]));
    this.table = Int32Array.from(steps, (step) =>
      step.kind === "collect" ? NO_TABLE : group.tables.indexOf(step.table),
    );
    this.writes = Uint8Array.from(steps, (step) => Number(writes(step)));
    this.isWindow = Uint8Array.from(steps, (step) => Number(step.kind === "window"));
    this.isBarrier = Uint8Array.from(steps, (step) => Number(step.kind !== "collect" && step.keyIsComputed));
    this.hasBarriers = this.isBarrier.includes(1);
  }

  numberOf(step: Step): number {
    const site = this.numbers.get(step);
    if (site === undefined) throw new Error(`The step "${step.label}" is not part of this group`);
    return site;
  }

  /** The user's name for an operation; `item` counts only inside a list. */
  label(site: number, item: number): string {
    const step = this.steps[site];
    return step.kind !== "collect" && step.list ? `${step.list.label}[${item}].${step.label}` : step.label;
  }
}
