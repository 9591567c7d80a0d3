import { DEFAULT_QUERY_SETTINGS, type QuerySettings, type SchedulerName } from "@millrace/shared";
import { Heap } from "../../columns/heap.ts";
import { POLICIES, type Policy } from "./policies.ts";
import type { Schedulable } from "./schedulable.ts";

/** How often priorities are worked out from the measurements. */
const REPLAN_MS = 10;

interface Entry<Operator> {
  readonly operator: Operator;
  readonly priority: number;
  readonly arrivedMs: number;
}

/** Keeps the operators that have work in the order of a policy, so that a choice costs O(log operators). */
export class OperatorScheduler<Operator extends Schedulable> {
  private name: SchedulerName = DEFAULT_QUERY_SETTINGS.scheduler;
  private policy: Policy = POLICIES[this.name]();
  private operators: readonly Operator[] = [];
  private readonly ready = new Set<Operator>();
  private readonly heap = new Heap<Entry<Operator>>(comesFirst);
  private replanAtMs = -Infinity;

  /** Starts afresh with these operators, which come in their places' order. None is ready until it is offered. */
  setOperators(operators: readonly Operator[]): void {
    this.operators = operators;
    this.ready.clear();
    this.heap.items.length = 0;
    this.replanAtMs = -Infinity;
  }

  /** Follows the settings and the measurements. Call it once a quantum. */
  review(nowMs: number, settings: QuerySettings): void {
    if (this.ready.size === 0) return;
    let hasChanged = settings.scheduler !== this.name;
    if (hasChanged) this.policy = POLICIES[(this.name = settings.scheduler)]();
    if (this.policy.replan && (hasChanged || nowMs >= this.replanAtMs)) {
      this.policy.replan(this.operators);
      this.replanAtMs = nowMs + REPLAN_MS;
      hasChanged = true;
    }
    if (!this.policy.review?.([...this.ready], nowMs, settings) && !hasChanged) return;
    this.heap.items.length = 0;
    for (const operator of this.ready) this.enter(operator);
  }

  has(operator: Operator): boolean {
    return this.ready.has(operator);
  }

  offer(operator: Operator): void {
    this.ready.add(operator);
    this.enter(operator);
  }

  /** The operator to run next. It must be offered again if it still has work afterwards. */
  take(): Operator | null {
    const operator = this.heap.first?.operator;
    if (!operator) return null;
    this.heap.removeFirst();
    this.ready.delete(operator);
    this.policy.chosen?.(operator);
    return operator;
  }

  private enter(operator: Operator): void {
    this.heap.push({ operator, priority: this.policy.priorityOf(operator), arrivedMs: operator.oldestArrivalMs });
  }
}

/** Of rows that came together, those that have got furthest go first. */
function comesFirst(a: Entry<Schedulable>, b: Entry<Schedulable>): boolean {
  if (a.priority !== b.priority) return a.priority > b.priority;
  return a.arrivedMs === b.arrivedMs ? a.operator.place > b.operator.place : a.arrivedMs < b.arrivedMs;
}
