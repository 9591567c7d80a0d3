import { UsageError } from "@millrace/engine";
import { sqlitePathOf } from "@millrace/shared/database-url";
import { hasScheme } from "@millrace/shared/url-options";
import { accessSync, constants, fstatSync, statSync } from "node:fs";
import { identify, identityOf } from "../../file-identity.ts";
import { causeOf } from "../../system-error.ts";
import { archiveInputOf } from "./archive-input.ts";
import { STANDARD_STREAM, type RunFlags } from "./flags/flags.ts";
import { sinkSpecsOf } from "./sinks.ts";
import { sourceSpecOf } from "./sources.ts";

/** Refuses a call whose inputs can't be read, or whose results would overwrite the job, an input, the database or each other. */
export function checkFiles(jobPath: string, flags: RunFlags): void {
  const inputs = [...(flags.input ?? [])];
  if (inputs.filter(([, path]) => path === STANDARD_STREAM).length > 1) {
    throw new UsageError("Only one --input can read standard input");
  }
  const uses = new Map([[identify(jobPath), "the job"]]);
  const database = sqlitePathOf(flags.database ?? "");
  if (database !== null) uses.set(identify(database), "the database");
  for (const [name, path] of inputs) {
    const spec = archiveInputOf(name, path) ?? sourceSpecOf(name, path);
    if (spec?.kind === "follow") uses.set(identify(spec.path), `the input "${name}"`);
    if (spec) continue;
    if (path !== STANDARD_STREAM) checkReadable(name, path);
    uses.set(path === STANDARD_STREAM ? identityOf(fstatSync(0)) : identify(path), `the input "${name}"`);
  }

  const results = {
    "--output": flags.output ?? STANDARD_STREAM,
    "--dump-state": flags.dumpState,
    "--problems": flags.problems,
    "--stats": flags.stats,
    "--dead-letters": flags.deadLetters,
    ...Object.fromEntries(
      sinkSpecsOf(flags).flatMap((sink) =>
        sink.kind === "file" ? [[`--sink ${sink.name ?? sink.output}`, sink.path]] : [],
      ),
    ),
  };
  let standardOutputSeen = false;
  for (const [flag, path] of Object.entries(results)) {
    // Several results can follow each other on standard output.
    if (path === undefined || (path === STANDARD_STREAM && standardOutputSeen)) continue;
    if (hasScheme(path)) throw new UsageError(`${flag} takes a file. To deliver to a URL, use --sink OUTPUT=URL`);
    standardOutputSeen ||= path === STANDARD_STREAM;
    const identity = path === STANDARD_STREAM ? identityOf(fstatSync(1)) : identify(path);
    const use = identity === null ? undefined : uses.get(identity);
    if (use) throw new UsageError(`${flag} ${path} would overwrite ${use}: they are the same file`);
    uses.set(identity, `the file of ${flag}`);
  }
}

function checkReadable(name: string, path: string): void {
  try {
    accessSync(path, constants.R_OK);
  } catch (error) {
    throw new UsageError(`Can't read ${path}, the input "${name}": ${causeOf(error)}`);
  }
  if (statSync(path).isDirectory()) throw new UsageError(`Can't read ${path}, the input "${name}": it is a directory`);
}
