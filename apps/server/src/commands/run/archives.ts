import { messageOf, parseDuration, UsageError } from "@millrace/engine";
import type { ArchiveSpec } from "@millrace/shared";
import type { ArchiveFlags } from "./flags/archive-flags.ts";

const OPTIONS = ["name", "retention", "partition", "downsample", "by", "flush-rows", "flush-every", "when-ahead"];

/** Reads `STREAM=FOLDER#OPTION=VALUE&…`. The engine checks the values. */
export function archiveSpecsOf({ archive = [] }: ArchiveFlags): ArchiveSpec[] {
  return archive.map((text) => {
    const [, stream, folder, fragment] = /^([^=]+)=(.+?)(?:#([a-z-]+=.*))?$/s.exec(text) ?? [];
    if (stream === undefined) throw new UsageError('--archive takes a stream\'s name, then "=", then a folder');
    try {
      if (/\?[a-z-]+=/.test(folder)) throw new Error("options follow a #, as in FOLDER#retention=30d");
      return { stream, folder, ...settingsOf(new URLSearchParams(fragment)) };
    } catch (error) {
      throw new UsageError(`--archive ${stream}: ${messageOf(error)}`);
    }
  });
}

function settingsOf(options: URLSearchParams): Omit<ArchiveSpec, "stream" | "folder"> {
  for (const name of options.keys()) {
    if (!OPTIONS.includes(name)) throw new Error(`the options of an archive are ${OPTIONS.join(", ")}`);
    if (options.getAll(name).length > 1) throw new Error(`${name} is given twice`);
  }
  const read = <Value>(name: string, parse: (text: string) => Value): Value | undefined =>
    options.has(name) ? parse(options.get(name) as string) : undefined;
  const by = read("by", (text) => (text === "" ? [] : text.split(",")));
  if (by && !options.has("downsample")) throw new Error("by needs downsample, as in downsample=1h&by=sensor");
  return {
    name: read("name", String),
    retentionMs: read("retention", (text) => (text === "forever" ? null : retentionOf(text))),
    partitionMs: read("partition", parseDuration),
    downsample: read("downsample", (text) => ({ everyMs: parseDuration(text), by })),
    flushRows: read("flush-rows", Number),
    flushEveryMs: read("flush-every", parseDuration),
    whenAhead: read("when-ahead", String) as ArchiveSpec["whenAhead"],
  };
}

/** A bare 30 that was meant as days would delete nearly everything. */
function retentionOf(text: string): number {
  if (/^[\d.\s]+$/.test(text)) throw new Error("retention needs a unit, as in 30d, or is forever");
  return parseDuration(text);
}
