import { messageOf, type Evidence, type Input, type WhyQuestion } from "@millrace/engine";
import type { JobDescription, SourceStatus } from "@millrace/shared";
import { TRPCError } from "@trpc/server";
import type { RunSetup } from "../api/setup-schemas.ts";
import { departureOf } from "../runs/records/run-course.ts";
import { resolveSetup } from "./runs/bindings.ts";
import type { Workspace } from "./workspace.ts";

type ReplayOptions = Exclude<Evidence["replay"], string>;

export interface Replayable {
  /** A clause that says why not, if the run can't be repeated from the start of its input. */
  fromStart: ReplayOptions | string;
  /** Null unless its log can be replayed. */
  fromLog: ReplayOptions | null;
}

/** Stands in for a broker or a followed file, which a replay must leave alone. Their records are in the log. */
const SILENT: Input = { kind: "events", events: [] };

export function replayableOf(workspace: Workspace, runId: number, about: WhyQuestion): Replayable {
  const { setup, description } = workspace.runs.definition(runId);
  const neither = (fromStart: string): Replayable => ({ fromStart, fromLog: null });
  if (description?.topology.nodes.some(({ kind }) => kind === "invoke"))
    return neither("the job calls a database, which may answer differently now");
  const archived = Object.keys(setup.inputs).find((name) => setup.inputs[name].kind === "archive");
  if (archived !== undefined) return neither(`"${archived}" reads an archive, which may have changed`);
  try {
    const options = optionsOf(workspace, runId);
    return { fromStart: obstacleTo(workspace, runId, about) ?? options, fromLog: setup.durable ? options : null };
  } catch (error) {
    const isGone = error instanceof TRPCError && error.code === "NOT_FOUND";
    return neither(isGone ? "its uploaded file has been deleted" : messageOf(error));
  }
}

function optionsOf(workspace: Workspace, runId: number): ReplayOptions {
  const { setup } = workspace.runs.definition(runId);
  const local = Object.entries(setup.inputs).filter(([, { kind }]) => ["generator", "upload", "http"].includes(kind));
  const resolved = resolveSetup(workspace, {
    ...setup,
    inputs: Object.fromEntries(local),
    sinks: [],
    database: undefined,
  });
  const inputs = Object.keys(setup.inputs).map((name) => {
    const input = resolved.inputs?.[name] ?? SILENT;
    return [name, input.kind === "generator" ? { ...input, rate: undefined } : input] as const;
  });
  const { slackMs, maxOperations, maxMemoryBytes } = resolved;
  return { inputs: Object.fromEntries(inputs), slackMs, maxOperations, maxMemoryBytes };
}

function obstacleTo(workspace: Workspace, runId: number, about: WhyQuestion): string | null {
  const { status, health } = workspace.runs.get(runId);
  const { setup, description } = workspace.runs.definition(runId);
  const live = Object.entries(setup.inputs).find(([, { kind }]) => kind !== "generator" && kind !== "upload");
  if (live) return `"${live[0]}" reads live input`;
  const mayOvertake = hasGeneratorWithSlack(setup, description);
  if (followsChange(health?.sources ?? [], about, mayOvertake))
    return "a generator's settings were changed while it ran";
  // Such a stop ends each stream where it stands and lets time run out, which the whole input never does.
  const isCutShort = status === "stopped" && !setup.durable;
  const feeders = description?.topology.nodes.filter(({ kind }) => kind === "source" || kind === "query") ?? [];
  if (isCutShort && (feeders.length > 1 || mayOvertake)) return "its inputs were cut short when it was stopped";
  return departureOf(workspace.runFolder(runId));
}

/** Then an event that is made later may run earlier. A file is sorted beforehand. */
function hasGeneratorWithSlack({ inputs, slackMs }: RunSetup, description: JobDescription | null): boolean {
  return (description?.streams ?? []).some(
    (stream) =>
      stream.timeColumn !== null &&
      (slackMs ?? stream.slackMs ?? 0) > 0 &&
      stream.generators.length > 0 &&
      !(Object.hasOwn(inputs, stream.name) && inputs[stream.name].kind === "upload"),
  );
}

/** A lone generator's events are those of the set-up until it was changed. An id ends in `.ARRIVAL.SIBLING`. */
function followsChange(sources: readonly SourceStatus[], about: WhyQuestion, mayOvertake: boolean): boolean {
  const changedAfter = sources.flatMap(({ generator }) => generator?.changedAfter ?? []);
  const arrival = "id" in about && sources.length === 1 ? /:0\.(\d+)\.\d+$/.exec(about.id)?.[1] : undefined;
  return changedAfter.some((events) => mayOvertake || arrival === undefined || Number(arrival) >= events);
}
