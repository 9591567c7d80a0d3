import type { Logger } from "pino";
import type { RunHealth } from "../api/run-types.ts";

interface Trouble {
  event: string;
  message: string;
  stream?: string;
  sink?: string;
  cause?: string;
}

/** Logs what ails a run once when it begins and once when it ends, however often it is reported. */
export class TroubleLog {
  private known = new Map<string, Trouble>();

  constructor(private readonly log: Logger) {}

  note(health: RunHealth): void {
    const now = new Map(troublesOf(health).map((each) => [`${each.event} ${each.stream ?? each.sink}`, each]));
    for (const [key, { message, ...fields }] of now) if (!this.known.has(key)) this.log.warn(fields, message);
    for (const [key, { event, stream, sink }] of this.known)
      if (!now.has(key)) this.log.info({ event: "trouble.ended", trouble: event, stream, sink }, "A trouble is over");
    this.known = now;
  }
}

function troublesOf({ refusal, isOutputCut, sources, sinks, durability }: RunHealth): Trouble[] {
  const troubles: Trouble[] = [];
  const add = (event: string, message: string, fields = {}): void => void troubles.push({ event, message, ...fields });
  if (refusal !== null) add("memory.full", "A run is at its memory limit", { cause: refusal });
  if (isOutputCut) add("output.cut", "A run's stored output has reached --max-output, and later rows are left out");
  if (durability?.warnings.length) add("snapshot.damaged", "A snapshot is damaged", { cause: durability.warnings[0] });
  for (const { stream, trouble } of sources)
    if (trouble !== null) add("source.down", "A source is disconnected", { stream, cause: trouble });
  for (const { name: sink, state, lastError, deadLetters } of sinks) {
    if (state === "retrying") add("sink.down", "A sink is failing", { sink, cause: lastError?.message ?? "" });
    if (deadLetters > 0) add("sink.dead-letters", "A sink has dead letters", { sink });
  }
  return troubles;
}
