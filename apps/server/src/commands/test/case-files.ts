import { parseTestCase, UsageError } from "@millrace/engine";
import type { TestCase } from "@millrace/shared";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { causeOf } from "../../system-error.ts";

export interface CaseFile {
  path: string;
  testCase: TestCase;
}

/** The cases in these files, and in the `*.case.json` files of these folders. */
export function readCases(paths: readonly string[]): CaseFile[] {
  return paths.flatMap(filesAt).map((path) => {
    const text = readable(path, () => readFileSync(path, "utf8"));
    return { path, testCase: parseTestCase(text, path) };
  });
}

function filesAt(path: string): string[] {
  if (!readable(path, () => statSync(path).isDirectory())) return [path];
  const names = readable(path, () => readdirSync(path)).filter((name) => name.endsWith(".case.json"));
  return names.sort().map((name) => join(path, name));
}

function readable<Value>(path: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw new UsageError(`Can't read ${path}: ${causeOf(error)}`);
  }
}
