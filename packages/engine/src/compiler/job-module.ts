import { SourceMap, type SourceMapPayload } from "node:module";
import { compileFunction } from "node:vm";
import type { SourceLocation } from "@millrace/shared";
import { GuardedDate, guardedRandom } from "../user-code/purity.ts";
import { RANDOM_NAME, type CompiledJob } from "./compile-job.ts";
import { packageLoaderOf } from "./package-loader.ts";

const FRAME = /millrace-job:(\d+):(\d+)/;

/** A compiled job on this thread: it runs the code, and leads from a stack trace back to the source. */
export class JobModule {
  private sourceMap: SourceMap | undefined;

  constructor(private readonly compiled: CompiledJob) {}

  /** Runs the module with `api` as "millrace", and returns its default export. */
  evaluate(api: object): unknown {
    const requirePackage = packageLoaderOf(this.compiled);
    const module = { exports: {} as { default?: unknown } };
    // The inner function lets a job declare these names for itself.
    const code = `"use strict"; (() => {\n${this.compiled.code}\n})();`;
    const run = compileFunction(code, ["module", "require", "Date", RANDOM_NAME], {
      filename: "millrace-job",
      lineOffset: -1,
    });
    run(
      module,
      (name: string): unknown => (name === "millrace" ? api : requirePackage(name)),
      GuardedDate,
      guardedRandom,
    );
    return module.exports.default;
  }

  /** The innermost frame that lies in the job's own code. */
  locate(stack: string | null | undefined): SourceLocation | null {
    const frame = FRAME.exec(stack ?? "");
    if (frame === null) return null;
    this.sourceMap ??= new SourceMap(JSON.parse(this.compiled.sourceMap) as SourceMapPayload);
    const entry = this.sourceMap.findEntry(Number(frame[1]) - 1, Number(frame[2]) - 1);
    if (!("originalSource" in entry)) return null;
    return { file: entry.originalSource, line: entry.originalLine + 1, column: entry.originalColumn + 1 };
  }

  /** Where a text stands in the source of a place's file: the next time after that place, or else the last before it. */
  findText(text: string, { file, line }: SourceLocation): { source: string; offset: number } | null {
    const { sources, sourcesContent } = JSON.parse(this.compiled.sourceMap) as SourceMapPayload;
    // A template literal's line breaks are \n whatever the file's are.
    const lines = (sourcesContent[sources.indexOf(file)] ?? "").split(/\r?\n/);
    const source = lines.join("\n");
    const after = source.indexOf(text, lines.slice(0, line - 1).join("\n").length);
    const offset = after < 0 ? source.lastIndexOf(text) : after;
    return offset < 0 ? null : { source, offset };
  }
}
