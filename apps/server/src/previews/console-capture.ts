import type { SourceLocation } from "@millrace/shared";
import { PREVIEW_LIMITS, type ConsoleLine } from "@millrace/shared/preview";
import { Console } from "node:console";
import { Writable } from "node:stream";

export const MAX_LINE_CHARACTERS = 2000;

type Locate = (stack: string | undefined) => SourceLocation | null;

/** Replaces this process's console with one that hands on each call, with the line of the job that made it. */
export function captureConsole(locate: Locate, onLine: (line: ConsoleLine) => void): void {
  let count = 0;
  function streamFor(level: ConsoleLine["level"]): Writable {
    const stream = new Writable();
    // In place of `_write`, which could be called later, from another stack.
    stream.write = (text: string): boolean => {
      // One more than is kept tells the server that some were left out.
      if (count++ > PREVIEW_LIMITS.consoleLines) return true;
      const line = text.replace(/\n$/, "");
      const short = line.length > MAX_LINE_CHARACTERS ? `${line.slice(0, MAX_LINE_CHARACTERS)}…` : line;
      onLine({ level, text: short, location: locate(new Error().stack) });
      return true;
    };
    return stream;
  }
  const own = new Console({ stdout: streamFor("log"), stderr: streamFor("error"), colorMode: false });
  const { warn } = new Console({ stdout: streamFor("warn"), colorMode: false });
  Object.assign(console, own, { warn });
  // The job's frame lies below those of the console and its stream.
  Error.stackTraceLimit = 30;
}
