import type { Batch } from "../../columns/batch.ts";
import type { Port } from "../port.ts";
import { Queue } from "../queue.ts";

/** Shows `onBatch` all that a port emits. It keeps nothing, so it never holds the port back and has no state to save. */
export function watchPort(port: Port, onBatch: (batch: Batch) => void): void {
  port.queues.push(new Watch(onBatch));
}

class Watch extends Queue {
  constructor(private readonly onBatch: (batch: Batch) => void) {
    super([], { capacity: () => Infinity });
  }

  override push(batch: Batch): void {
    this.onBatch(batch);
  }
}
