import { PREVIEW_LIMITS, type PreviewInput } from "@millrace/shared/preview";
import { UsageError } from "../../errors.ts";
import { isDeclaredTable, type JobPlan, type SourceNode, type TablePlan } from "../../plan/plan.ts";
import { indexOfName } from "../../same-name.ts";
import type { Input } from "../sources/feeds/input.ts";

export type SampleInput = Extract<Input, { kind: "file" | "generator" }>;

export interface Sample {
  inputs: Record<string, SampleInput>;
  described: PreviewInput[];
}

function headOf(origin: SourceNode | TablePlan, given: SampleInput | undefined, count: number): SampleInput | null {
  if (given?.kind === "file") return { ...given, options: { ...given.options, maxRecords: count } };
  const generators = "generators" in origin ? origin.generators : [];
  const named = generators.find(({ name }) => name === (given?.name ?? name));
  // The draft may have lost the generator that was chosen, and its settings with it.
  const generator = named ?? generators.at(0);
  if (!generator) return null;
  const { seed, settings = {}, events = generator.events } = (named && given) ?? {};
  const known = Object.entries(settings).filter(([name]) => generator.settings.some((field) => field.name === name));
  const limited = Math.min(events, count);
  return { kind: "generator", name: generator.name, seed, settings: Object.fromEntries(known), events: limited };
}

/** Gives each stream `events` events of what is chosen for it, or else of its first generator. */
export function sampleInputs(plan: JobPlan, chosen: Readonly<Record<string, SampleInput>>, events: number): Sample {
  const sources = plan.nodes.filter((node) => node.kind === "source");
  const streams: readonly unknown[] = sources.filter((node) => !isDeclaredTable(node));
  const described: PreviewInput[] = [];
  const entries: [string, SampleInput][] = [];
  let feedsStream = false;
  for (const origin of [...sources, ...plan.tables]) {
    const { name } = origin;
    const isStream = streams.includes(origin);
    const given = Object.values(chosen)[indexOfName(Object.keys(chosen), name)] as SampleInput | undefined;
    const input = headOf(origin, given, isStream ? events : PREVIEW_LIMITS.tableRows);
    if (input) {
      entries.push([name, input]);
      const label = input.kind === "file" ? (input.label ?? input.path) : (input.name as string);
      described.push({ name, from: input.kind, label });
      feedsStream ||= isStream;
    } else if (isStream) described.push({ name, from: "nothing", label: null });
  }
  if (streams.length > 0 && !feedsStream)
    throw new UsageError("No stream has a generator or a file. Choose a file for the sample, or declare a generator");
  return { inputs: Object.fromEntries(entries), described };
}
