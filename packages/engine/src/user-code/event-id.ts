import { ORDERS_PER_SOURCE } from "../columns/batch.ts";

/** `context.id`: the operator, the event's source and arrival number, and its place among that event's rows. */
export function eventId(operator: string, order: number, sibling: number): string {
  const source = Math.floor(order / ORDERS_PER_SOURCE);
  return `${operator}:${source}.${order - source * ORDERS_PER_SOURCE}.${sibling}`;
}

/** `context.id` in a partitioned job, where an event's arrival number depends on which partitions run together. */
export function refuseId(): never {
  throw new TypeError(
    "A partitioned job has no context.id, since each partition numbers its own events: put an id in the event",
  );
}
