import { UsageError } from "../errors.ts";
import type { SourceNode, TablePlan } from "../plan/plan.ts";
import type { LoadedJob } from "./load-job.ts";
import { unknownName } from "./parameters.ts";
import type { Input } from "./run-options.ts";
import type { Feed } from "./sources/feed.ts";
import { openStreamFeed, openTableFeed } from "./sources/open-feed.ts";

/** A feed for every stream, and for each table that is to be loaded. */
export type Feeds = ReadonlyMap<SourceNode | TablePlan, Feed>;

const EMPTY: Feed = { kind: "file", label: "nothing", arrivals: [] };

export function bindInputs({ plan, module }: LoadedJob, inputs: Readonly<Record<string, Input>> = {}): Feeds {
  const given = new Map(Object.entries(inputs));
  const streams = plan.nodes.filter((node) => node.kind === "source");
  const names = [...streams, ...plan.tables].map(({ name }) => name);
  for (const name of given.keys()) if (!names.includes(name)) throw unknownName("stream or table", name, names);

  if (streams.length > 0 && !streams.some(({ name }) => given.has(name))) {
    const generated = streams.filter(({ generators }) => generators.length > 0);
    if (generated.length === 0) {
      throw new UsageError(
        `The job has no input and no generator: give it one, as with --input ${streams[0].name}=FILE`,
      );
    }
    for (const { name } of generated) given.set(name, { kind: "generator" });
  }
  const feeds = new Map<SourceNode | TablePlan, Feed>();
  for (const stream of streams) {
    const input = given.get(stream.name);
    feeds.set(stream, input ? openStreamFeed(stream, input, module) : EMPTY);
  }
  for (const table of plan.tables) {
    const input = given.get(table.name);
    if (input) feeds.set(table, openTableFeed(table, input));
  }
  return feeds;
}
