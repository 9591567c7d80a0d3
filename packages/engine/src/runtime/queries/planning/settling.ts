import type { LogicalNode, Window } from "@millrace/shared/cql";

/** More than a change of the clocks can add to a stretch of local days. */
const TIME_ZONE_MARGIN_MS = 2 * 86_400_000;

/**
 * The instant from which a node yields the same as an equal one that started earlier, given that its inputs do from
 * `inputsSettleAt` on. Infinity if it may remember an element for ever.
 */
export function settlingTime(node: LogicalNode, inputsSettleAt: number): number {
  const memoryMs = node.kind === "window" ? memoryOf(node.window) : node.kind === "pattern" ? Infinity : 0;
  // One instant more, since a change is measured against the instant before.
  return memoryMs === Infinity ? Infinity : inputsSettleAt + memoryMs + 1;
}

/** How long an element can matter to a window. */
function memoryOf(window: Window): number {
  switch (window.kind) {
    case "range":
      return window.rangeMs + 1;
    case "slide":
      return window.rangeMs + window.slide.lengthMs + (window.slide.timeZone === null ? 0 : TIME_ZONE_MARGIN_MS);
    case "rows":
      return window.slide === 1 ? (window.rangeMs ?? Infinity) + 1 : Infinity;
    default:
      return Infinity;
  }
}
