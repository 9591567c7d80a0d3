import { UsageError } from "../../errors.ts";
import { isDeclaredTable, type SourceNode, type TablePlan } from "../../plan/plan.ts";
import { indexOfName } from "../../same-name.ts";
import type { LoadedJob } from "../load-job.ts";
import { unknownName } from "../parameters.ts";
import type { Input } from "../run-options.ts";
import { NO_FEED, type Feed } from "../sources/feeds/feed.ts";
import { openStreamFeed, openTableFeed, type Reading } from "../sources/feeds/open-feed.ts";

/** A feed for every stream, and for each table that is to be loaded. */
export type Feeds = ReadonlyMap<SourceNode | TablePlan, Feed>;

export function bindInputs(
  { plan, module }: LoadedJob,
  inputs: Readonly<Record<string, Input>>,
  readingOf: (stream: SourceNode) => Reading,
): Feeds {
  const sources = plan.nodes.filter((node) => node.kind === "source");
  const streams = sources.filter((node) => !isDeclaredTable(node));
  const given = byDeclaredName(
    inputs,
    [...sources, ...plan.tables].map(({ name }) => name),
  );
  const hasGenerator = ({ generators }: SourceNode): boolean => generators.length > 0;

  if (streams.length > 0 && !streams.some(({ name }) => given.has(name))) {
    const generated = streams.filter(hasGenerator);
    if (generated.length === 0) {
      throw new UsageError(
        `The job has no input and no generator: give it one, as with --input ${streams[0].name}=FILE`,
      );
    }
    for (const { name } of generated) given.set(name, { kind: "generator" });
  }
  if (streams.every(({ name }) => (given.get(name)?.kind ?? "generator") === "generator")) {
    const tables = sources.filter((node) => isDeclaredTable(node) && hasGenerator(node) && !given.has(node.name));
    for (const { name } of tables) given.set(name, { kind: "generator" });
  }
  const feeds = new Map<SourceNode | TablePlan, Feed>();
  for (const source of sources) {
    const input = given.get(source.name);
    feeds.set(source, input ? openStreamFeed(source, input, module, readingOf(source)) : NO_FEED);
  }
  for (const table of plan.tables) {
    const input = given.get(table.name);
    if (input) feeds.set(table, openTableFeed(table, input));
  }
  return feeds;
}

/** A name that isn't declared as it is written may differ in case. */
function byDeclaredName(inputs: Readonly<Record<string, Input>>, names: readonly string[]): Map<string, Input> {
  const given = new Map<string, Input>();
  for (const [written, input] of Object.entries(inputs)) {
    const name: string | undefined = names[indexOfName(names, written)];
    if (name === undefined) throw unknownName("stream or table", written, names);
    if (given.has(name)) throw new UsageError(`"${name}" is given two inputs`);
    given.set(name, input);
  }
  return given;
}
