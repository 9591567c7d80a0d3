import type { Store } from "./durability/store.ts";
import type { RunContext } from "./run-context.ts";

/**
 * From now on a durable run that reaches its memory limit holds its sources and takes a snapshot. If nobody listens
 * who could raise the limit, it is suspended.
 */
export function holdAtMemoryLimit({ memory, control, options, wakeups }: RunContext, store: Store): void {
  if (!store.isDurable) return;
  memory.onChange = (refusal) => {
    control.setFull(refusal !== null);
    if (!options.onMemoryLimit) return control.stop();
    if (refusal !== null) store.snapshot().catch((error: unknown) => wakeups.fail(error));
    options.onMemoryLimit(refusal);
  };
  memory.check();
}
