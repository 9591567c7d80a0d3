import { statSync, type Stats } from "node:fs";
import type { JobModule } from "../../../compiler/job-module.ts";
import { isSourceSpec } from "@millrace/shared";
import { createSource } from "../../../connectors/create-source.ts";
import { messageOf, systemCodeOf, UsageError } from "../../../errors.ts";
import { readFile, readTable, readTableBytes } from "../../../formats/index.ts";
import type { SourceNode, TablePlan } from "../../../plan/plan.ts";
import { identifyFile } from "../identify-file.ts";
import { archiveFeed } from "./archive-feed.ts";
import { bytesFeed, openPipe } from "./bytes-feed.ts";
import type { Feed } from "./feed.ts";
import { generatorFeed } from "./generator-feed.ts";
import type { Input } from "./input.ts";
import { generatedFeed, memoryFeed } from "./memory-feed.ts";

/** A smaller file is scanned before a second thread could be of help. */
const SPLIT_FROM_BYTES = 64 * 2 ** 20;

export interface Reading {
  /** The places of the stream's fields that nothing will look at. */
  readonly unread: readonly number[];
  readonly threads: number;
  readonly isDurable: boolean;
}

/** Checks that an input can be used, but reads nothing yet. */
export function openStreamFeed(node: SourceNode, input: Input, module: JobModule, reading: Reading): Feed {
  const { unread, threads, isDurable } = reading;
  const { name, fields, timeField } = node;
  const stream = { input: name, fields, timeField, timeUnitMs: node.declared?.time?.unitMs };
  if (input.kind === "generator") return generatorFeed(node, input, module);
  if (input.kind === "generated") return generatedFeed(input.chunks);
  if (input.kind === "source") return sourceFeed(input);
  if (input.kind === "archive") return archiveFeed(input, { ...stream, options: input.options });
  if (isSourceSpec(input)) {
    const target = { ...stream, isDurable };
    return sourceFeed({ kind: "source", source: createSource(input, { ...target, options: input.options }) });
  }
  if (input.kind === "http") throw new UsageError(`"${name}" is a table, and only a stream can take posts`);
  if (input.kind === "events" || input.kind === "rows") return memoryFeed(name, fields, input);
  const label = labelOf(input);
  const request = { ...stream, label, options: input.options };
  if (input.kind === "bytes") return bytesFeed(() => input.bytes, request, input.restarts);
  const stats = statInput(input.path, label);
  if (!stats.isFile()) return bytesFeed(() => openPipe(input.path, stats), request, input.restarts);
  const splitFromBytes = threads > 1 ? SPLIT_FROM_BYTES : Infinity;
  return {
    kind: "file",
    label,
    identify: () => identifyFile(input.path, request),
    read: () => readFile(input.path, { ...request, unread, splitFromBytes }),
  };
}

/** Its rows have the key's fields, then the columns. */
export function openTableFeed({ name, keyFields, fields }: TablePlan, input: Input): Feed {
  if (input.kind === "generator" || input.kind === "generated")
    throw new UsageError(`"${name}" is a table, and only a stream can have a generator`);
  if (input.kind === "archive") throw new UsageError(`"${name}" is a table, and only a stream can replay an archive`);
  if (input.kind === "source" || input.kind === "http" || isSourceSpec(input))
    throw new UsageError(`"${name}" is a table, and only a stream can have a live source`);
  if (input.kind === "events" || input.kind === "rows") return memoryFeed(name, [...keyFields, ...fields], input);
  const label = labelOf(input);
  const request = { input: name, label, keyFields, fields, options: input.options };
  if (input.kind === "file") statInput(input.path, label);
  return {
    kind: "file",
    label,
    read: () => (input.kind === "file" ? readTable(input.path, request) : readTableBytes(input.bytes, request)),
  };
}

function sourceFeed({ source, witness }: Extract<Input, { kind: "source" }>): Feed {
  const { label, identity = label } = source;
  return {
    kind: "live",
    label,
    witness,
    identify: () => ({ identity }),
    read: (after) => source.read(after),
    close: () => source.close(),
  };
}

function labelOf(input: Extract<Input, { kind: "file" | "bytes" }>): string {
  return input.kind === "file" ? (input.label ?? input.path) : input.label;
}

function statInput(path: string, label: string): Stats {
  let stats: Stats;
  try {
    stats = statSync(path);
  } catch (error) {
    const isMissing = systemCodeOf(error) === "ENOENT";
    throw new UsageError(isMissing ? `There is no file ${label}` : `Can't read ${label}: ${messageOf(error)}`);
  }
  if (stats.isDirectory()) throw new UsageError(`${label} is a folder, not a file`);
  return stats;
}
