import type { Vertex } from "./planning/shared-plan.ts";
import type { Producer } from "./producer.ts";

/**
 * The operators that started later than an equal one, their twin. Once a newcomer has settled the twin can do its work,
 * so the twin waits until it is no longer ahead, and then takes over the newcomer's readers.
 */
export class Newcomers {
  private pairs: { newcomer: Producer; twin: Producer }[] = [];

  /** The producers come in the plan's order, so the eldest of equals is first. */
  follow(producers: readonly Producer[]): void {
    this.hold(new Set());
    const eldest = new Map(producers.toReversed().map((producer) => [producer.vertex.signature, producer]));
    this.pairs = producers
      .map((newcomer) => ({ newcomer, twin: eldest.get(newcomer.vertex.signature) as Producer }))
      .filter(({ newcomer, twin }) => twin !== newcomer && newcomer.vertex.settlesAt < Infinity);
  }

  /** Returns the vertices whose readers it has handed over, with their twins. */
  merge(): Map<Vertex, Vertex> {
    const merged = new Map<Vertex, Vertex>();
    const ahead = new Set<Producer>();
    for (const { newcomer, twin } of this.pairs) {
      if (newcomer.frontier < newcomer.vertex.settlesAt) continue;
      if (newcomer.canHandOver(twin)) {
        newcomer.handOver(twin);
        merged.set(newcomer.vertex, twin.vertex);
      } else if (twin.frontier > newcomer.frontier) ahead.add(twin);
    }
    this.hold(ahead);
    return merged;
  }

  private hold(held: ReadonlySet<Producer>): void {
    for (const { twin } of this.pairs) {
      if (twin.isHeld === held.has(twin)) continue;
      twin.isHeld = held.has(twin);
      twin.wake();
    }
  }
}
