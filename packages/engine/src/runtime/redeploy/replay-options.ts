import type { Input, RunOptions } from "../run-options.ts";
import type { LoadedVersion } from "./migrate.ts";
import { Renames } from "./renames.ts";

const SILENT: Input = { kind: "events", events: [] };

/**
 * The options with which the old version replays its log. It may have to read a file or a generator again, but it must
 * leave live input and sinks to the new version.
 */
export function replayOptions(from: LoadedVersion, to: LoadedVersion, options: RunOptions): RunOptions {
  const renames = new Renames(from.job, to.job);
  const given = Object.entries(options.inputs ?? {});
  const inputOf = (name: string | null): Input | undefined =>
    given.find(([written]) => written.toLowerCase() === name?.toLowerCase())?.[1];
  const sources = from.job.plan.nodes.filter((node) => node.kind === "source");
  const inputs = sources.map(({ name, generators }): [string, Input] => {
    const input = inputOf(renames.newName("stream", name) ?? renames.newName("table", name));
    if (input) return [name, ["file", "generator", "http"].includes(input.kind) ? input : SILENT];
    return [name, generators.length > 0 ? { kind: "generator" } : SILENT];
  });
  // The old version's nodes have other ids, so its flow would be misread. Its rows are counted all the same.
  return {
    ...options,
    onFlow: options.onFlow && (() => {}),
    params: from.params,
    partition: from.job.plan.partitions === undefined ? undefined : options.partition,
    inputs: Object.fromEntries(inputs),
    sinks: [],
    onMemoryLimit: () => {},
  };
}
