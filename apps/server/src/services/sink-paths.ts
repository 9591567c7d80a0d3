import { sep } from "node:path";
import type { RunSetup } from "../api/setup-schemas.ts";
import { identify, realPathOf } from "../file-identity.ts";
import { badRequest } from "./refusal.ts";

/** A file sink replaces its file, so that mustn't be one of the run's inputs, or of the server's own files. */
export function checkSinkPaths({ inputs, sinks }: RunSetup, dataDir: string): void {
  for (const sink of sinks) {
    if (sink.kind !== "file") continue;
    const title = `The sink of "${sink.output}"`;
    if (realPathOf(sink.path).startsWith(realPathOf(dataDir) + sep))
      badRequest(`${title} can't write into the server's data directory`);
    const identity = identify(sink.path);
    for (const [name, input] of Object.entries(inputs)) {
      if (input.kind === "follow" && identity !== null && identify(input.path) === identity)
        badRequest(`${title} would overwrite the input "${name}": they are the same file`);
    }
  }
}
