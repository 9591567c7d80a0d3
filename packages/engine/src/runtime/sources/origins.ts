import { UsageError } from "../../errors.ts";
import type { SourceNode } from "../../plan/plan.ts";
import type { RunContext } from "../run-context.ts";
import { isSameInput, type Cursor, type Origin } from "./entries.ts";
import { NO_FEED, type Feed } from "./feeds/feed.ts";

export async function originOf(
  { durability, options }: RunContext,
  node: SourceNode,
  feed: Feed,
  before: Origin | null,
): Promise<Origin> {
  const { kind, label } = feed;
  return {
    kind,
    label,
    // Telling a file from others takes a pass over it.
    ...((durability.isDurable && (await feed.identify?.(before))) || { identity: label }),
    slackMs: kind === "file" || node.timeField === null ? 0 : (options.slackMs ?? node.slackMs),
    isWitnessed: feed.witness !== undefined,
  };
}

/**
 * Refuses an input with which a resumed stream can't go on. `needsOld` says that positions in the old input are still to
 * be replayed.
 */
export function checkOrigin(node: SourceNode, logged: Cursor, origin: Origin, needsOld: boolean): void {
  const old = logged.origin;
  if (old === null) return;
  const isSame = isSameInput(old, origin);
  const isNone = origin.identity === NO_FEED.label;
  const refuse = (cause: string, remedy = "Give it the input that it had"): never => {
    throw new UsageError(`The stream "${node.name}" can't resume: ${cause}. ${remedy}, or use a new data directory`);
  };
  const [was, is] = [describe(old), describe(origin)];
  const difference = was === is ? `${was} has changed since` : `it is now given ${is}`;

  if (logged.hasEnded && !needsOld) {
    if (isSame || isNone) return;
    if (old.identity === NO_FEED.label) refuse("it was given no input, so it has ended", "Leave its input out");
    refuse(`it has ended with ${was}, and ${difference}`);
  }
  if (old.kind !== "live" && logged.rows + logged.rejected > 0) {
    if (!isSame) refuse(`it has read a part of ${was}, and ${difference}`);
    if (old.reading !== origin.reading)
      refuse(`it has read a part of ${was} with other columns or reading options`, "Finish the file as it was begun");
  }
  if (isNone && !isSame) refuse(`it was fed by ${was}, and without an input it would end for good`, "Give it an input");
  // Generators feed a run that is given no input, and made-up events must never get into real state.
  if (origin.kind === "generated" && old.kind !== "generated")
    refuse(`it was fed by ${was}, and now a generator would feed it`);
  if (old.kind === "live" && origin.kind !== "live" && node.timeField === null)
    refuse(`its events are timed by their arrival, and those of ${is} would be numbered`, "Give it live input");
}

function describe({ kind, label }: Origin): string {
  return kind === "generated" ? "the generator" : label;
}
