import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { runSetupSchema } from "../src/api/setup-schemas.ts";
import { resolveSetup } from "../src/services/runs/bindings.ts";
import { checkSinksFree } from "../src/services/runs/sink-paths.ts";

const dir = mkdtempSync(join(tmpdir(), "millrace-setup-"));
afterAll(() => rmSync(dir, { recursive: true }));

const writing = (name) => runSetupSchema.parse({ sinks: [{ kind: "file", output: "out", path: join(dir, name) }] });

test("another job's sink file is refused under any of its names, before and after it exists", () => {
  symlinkSync(dir, join(dir, "link"));
  const check = (name) => () => checkSinksFree(writing(name), "first", [writing("a.jsonl")]);
  expect(check("link/a.jsonl")).toThrow('the job "first" is writing to that file');
  writeFileSync(join(dir, "a.jsonl"), "");
  expect(check("link/a.jsonl")).toThrow('the job "first"');
  expect(check("b.jsonl")).not.toThrow();
});

test("the embedded database's jitter reaches the run", () => {
  const setup = runSetupSchema.parse({ database: { kind: "embedded", roundTripMs: 2, roundTripJitterMs: 3 } });
  expect(resolveSetup({ dir }, setup)).toMatchObject({ roundTripMs: 2, roundTripJitterMs: 3 });
});
