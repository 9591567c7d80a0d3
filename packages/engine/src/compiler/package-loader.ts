import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import type { CompiledJob } from "./compile-job.ts";

/** A job's `require`. Packages that it carries have the real clock and randomness, as those on disk do. */
export function packageLoaderOf({ path, packages }: CompiledJob): (name: string) => unknown {
  const fromDisk = createRequire(path);
  if (packages === undefined) return fromDisk;
  const module = { exports: {} as Record<string, () => unknown> };
  compileFunction(packages, ["module", "require"], { filename: "millrace-packages" })(module, fromDisk);
  return (name) => (Object.hasOwn(module.exports, name) ? module.exports[name]() : fromDisk(name));
}
