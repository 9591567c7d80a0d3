import { cp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Engine from "@millrace/engine";

const PROBES_IMPORT = /^import .*\/tracing\/probes\.js";$/m;

/** Every place where the engine asks whether it is tracing, and what is left of it when it can't be. */
const HOOKS: readonly [file: string, hook: RegExp, without: string][] = [
  ["participant.js", /trace \? probedParts\(.*\) : /, ""],
  ["participant.js", PROBES_IMPORT, ""],
  ["group-executor.js", /setup\.trace && new SerialProbe\(.*\)/, "undefined"],
  ["group-executor.js", PROBES_IMPORT, ""],
  ["program/scope.js", /this\.probe \? `.*` : /, ""],
];

/** Loads a copy of the built engine, which shares no compiled code with any other. */
export async function loadEngineCopy(folder: string, canTrace: boolean): Promise<typeof Engine> {
  const original = join(createRequire(import.meta.url).resolve("@millrace/engine"), "../..");
  for (const name of ["dist", "package.json"]) await cp(join(original, name), join(folder, name), { recursive: true });
  await symlink(join(original, "node_modules"), join(folder, "node_modules"), "junction");
  if (!canTrace) await cutOutTracing(join(folder, "dist/transactions"));
  return (await import(pathToFileURL(join(folder, "dist/index.js")).href)) as typeof Engine;
}

/** With the probes deleted, a hook that was missed here fails to load. */
async function cutOutTracing(folder: string): Promise<void> {
  for (const [file, hook, without] of HOOKS) {
    const code = await readFile(join(folder, file), "utf8");
    if (!hook.test(code)) throw new Error(`${file} no longer has the hook ${String(hook)}`);
    await writeFile(join(folder, file), code.replace(hook, without));
  }
  await rm(join(folder, "tracing/probes.js"));
}
