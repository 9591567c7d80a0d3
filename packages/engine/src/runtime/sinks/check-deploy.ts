import { setTimeout } from "node:timers/promises";
import { Destination } from "../../connectors/outbox/destination.ts";
import type { SinkRunner } from "../../connectors/outbox/sink-runner.ts";
import { SinkError } from "../../connectors/sinks/sink-error.ts";
import { UsageError } from "../../errors.ts";
import type { Deployment } from "../redeploy/deployment.ts";
import type { Binding } from "./bind-sinks.ts";

/** A destination that is only slow or down doesn't keep a deploy from going through. */
const TRIAL_MS = 3000;

/** Refuses a deploy for what would otherwise show only after the switch, when the old version can't go on. */
export async function checkDeploy(deployment: Deployment, binding: Binding, runner: SinkRunner): Promise<void> {
  const { record, outbox } = runner.route;
  const { settings, output } = binding;
  const hasHadRows = outbox.end > 0 && (!record.isNew || runner.lag > 0);
  if (settings.kind === "postgres" && output.isRelation && hasHadRows && deployment.startsAfresh(output.name)) {
    throw new UsageError(
      `${runner.title} mirrors a relation that the edit starts afresh, so its table would keep the old rows. ` +
        `Give "${output.name}" a new name and a new table, and drop this sink with --drop-sinks`,
    );
  }
  if (!record.isNew) return;
  const destination = new Destination(binding.createSink(record.jobId), output.name, (work) => work);
  try {
    await Promise.race([destination.open(record.confirmed), setTimeout(TRIAL_MS, undefined, { ref: false })]);
  } catch (error) {
    if (error instanceof SinkError && error.kind === "setup")
      throw new UsageError(`${runner.title} can't be used: ${error.message}`);
  } finally {
    await destination.close();
  }
}
