import type { CompiledJob, PreviewOptions } from "@millrace/engine";
import type { ConsoleLine, PreviewOutcome } from "@millrace/shared/preview";
import type { Failure } from "../failure.ts";

/** What a preview's process is sent, one at a time. */
export interface PreviewTask extends Required<PreviewOptions> {
  compiled: CompiledJob;
  /** For its temporary files. The server deletes it, however the process ends. */
  scratchDir: string;
}

export type PreviewAnswer = { outcome: PreviewOutcome; residentBytes: number } | { failure: Failure };

export type PreviewMessage =
  { kind: "ready" } | { kind: "line"; line: ConsoleLine } | { kind: "answer"; answer: PreviewAnswer };

/** How long after its time limit a process that hasn't answered is taken to be in a loop. */
export const GRACE_MS = 1500;
/** Opens what such a process dies of. Its stack follows, if that could be had. */
export const LOOPING = "Looping at ";
