import { sep } from "node:path";
import type { RunSetup } from "../../api/setup-schemas.ts";
import { identify, realPathOf } from "../../file-identity.ts";
import { badRequest, conflict } from "../refusal.ts";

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

/** Two writers would each overwrite what the other wrote. `theirs` are the set-ups of another job, which is live. */
export function checkSinksFree({ sinks }: RunSetup, otherJob: string, theirs: RunSetup[]): void {
  const taken = theirs.flatMap((setup) => setup.sinks.flatMap((sink) => (sink.kind === "file" ? sink.path : [])));
  const identities = new Set(taken.flatMap((path) => identify(path) ?? []));
  for (const sink of sinks) {
    if (sink.kind !== "file" || !identities.has(identify(sink.path) ?? "")) continue;
    conflict(
      `The sink of "${sink.output}" can't write to ${sink.path}: the job "${otherJob}" is writing to that file. ` +
        "Choose another file, or stop that job",
    );
  }
}
