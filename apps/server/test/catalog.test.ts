import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { eventually, serve } from "./harness.ts";
import { MISTYPED, TOTALS, totalsWith } from "./jobs.ts";

let server, api;
beforeAll(async () => {
  server = await serve(undefined, ["--max-upload", "1KiB"]);
  api = server.api;
});

test("a job is saved, renamed and deleted, and other tabs hear of it", async () => {
  const events = await server.subscribe();
  const awkward = "'; DROP TABLE jobs; -- <b>../\u0000\ud800";
  const { id } = await api.jobs.create.mutate({ name: "first" });
  expect(await api.jobs.save.mutate({ id, source: awkward, version: 1 })).toMatchObject({
    source: awkward,
    version: 2,
  });
  await api.jobs.rename.mutate({ id, name: "zähler_v1.2" });
  expect(await api.jobs.list.query()).toMatchObject([{ id, name: "zähler_v1.2", version: 2, lastRun: null }]);
  await api.jobs.delete.mutate({ id });
  await expect(api.jobs.get.query({ id })).rejects.toMatchObject({ data: { code: "NOT_FOUND" } });
  await eventually(() => expect(events).toContainEqual({ kind: "job", jobId: id }));
});

test("a job's name is its own, and fits in a URL", async () => {
  await api.jobs.create.mutate({ name: "taken" });
  const { id } = await api.jobs.create.mutate({ name: "free" });
  await expect(api.jobs.create.mutate({ name: "taken" })).rejects.toThrow('already a job named "taken"');
  await expect(api.jobs.rename.mutate({ id, name: "taken" })).rejects.toThrow('already a job named "taken"');
  for (const name of ["a/b", "a b", "..", "a?b"]) {
    await expect(api.jobs.rename.mutate({ id, name })).rejects.toThrow("part of its URLs");
  }
  await api.jobs.rename.mutate({ id, name: "moved" });
  expect((await api.jobs.create.mutate({ name: "free" })).name).toBe("free");
});

test("a tab can't save over a version that it hasn't seen", async () => {
  const { id, version } = await api.jobs.create.mutate({});
  await api.jobs.save.mutate({ id, source: "// one tab", version });
  const stale = api.jobs.save.mutate({ id, source: "// another", version });
  await expect(stale).rejects.toMatchObject({ data: { code: "CONFLICT" } });
  expect((await api.jobs.get.query({ id })).source).toBe("// one tab");
});

test("bad input is refused with its cause", async () => {
  await expect(api.jobs.create.mutate({ name: " " })).rejects.toThrow("a job needs a name");
  await expect(api.jobs.create.mutate({ source: "é".repeat(2 ** 20 + 1) })).rejects.toThrow("at most 2 MiB");
  await expect(api.jobs.create.mutate({ example: "../examples/fleet" })).rejects.toThrow("There is no example");
  await expect(api.runs.start.mutate({ jobId: 1, settings: { threads: 0 } })).rejects.toThrow("threads must be");
});

test("a new job and a copy of an example both pass the check", async () => {
  const fleet = (await api.examples.list.query()).find(({ name }) => name === "fleet");
  expect(fleet.summary).toMatch(/^[A-Z][^*\n]+\.$/);
  const copy = await api.jobs.create.mutate({ example: "fleet" });
  expect(copy).toMatchObject({ name: "fleet", source: fleet.source });
  expect((await api.jobs.create.mutate({ example: "fleet" })).name).toBe("fleet-2");
  for (const { source } of [copy, await api.jobs.create.mutate({})]) {
    const checked = await api.jobs.check.mutate({ source });
    expect(checked).toMatchObject({ diagnostics: [], description: { outputs: [{ name: "results" }] } });
  }
});

test.each([
  ["a type error", MISTYPED, 16, "totl"],
  ["a syntax error", totalsWith("const = 1;"), 2, "Variable declaration"],
  ["a throw while the job is built", TOTALS.replace("opening) }", "opening / 0) }"), 4, "default"],
])("%s is reported at its line", async (_, source, line, words) => {
  const { diagnostics } = await api.jobs.check.mutate({ source });
  expect(diagnostics[0]).toMatchObject({ location: { file: "job.ts", line }, message: expect.stringContaining(words) });
  const { status, failure } = await server.runEnded(await server.start(source));
  expect({ status, diagnostics: failure.diagnostics }).toEqual({ status: "failed", diagnostics });
});

test("checking a job that loops as it is built times out, and holds up no other", async () => {
  const looping = api.jobs.check.mutate({ source: totalsWith("for (;;);") });
  const other = api.jobs.check.mutate({ source: TOTALS });
  expect((await Promise.race([looping, other])).diagnostics).toEqual([]);
  expect((await looping).diagnostics[0].message).toContain("took more than 10 s");
});

test("the editor's declarations have their docs, and every file that they import", async () => {
  const files = await api.typeFiles.query();
  const paths = files.map(({ path }) => path);
  const imported = files.flatMap(({ path, text }) =>
    [...text.matchAll(/from "(.*)\.js"/g)].map(([, module]) => join(path, "..", `${module}.d.ts`)),
  );
  expect(new Set(paths)).toEqual(new Set(["node_modules/millrace/index.d.ts", ...imported]));
  expect(files.find(({ path }) => path.endsWith("api/job.d.ts")).text).toContain("Defines a job");
});

test("an upload is stored under its id, and one past the limit leaves nothing behind", async () => {
  const stored = () => readdirSync(join(server.cwd, ".millrace/uploads"));
  const { uploadId } = await server.upload("../../a.csv", "x".repeat(1024));
  expect(await api.uploads.list.query()).toMatchObject([{ id: uploadId, name: "../../a.csv", sizeBytes: 1024 }]);

  const tooLarge = "x".repeat(1025);
  for (const body of [tooLarge, new Blob([tooLarge]).stream(), new Blob(Array(500).fill(tooLarge)).stream()]) {
    const response = await server.request("/uploads?name=b.csv", { method: "POST", body, duplex: "half" });
    expect([response.status, (await response.json()).error]).toEqual([413, expect.stringContaining("--max-upload")]);
  }
  expect(stored()).toEqual([uploadId]);
  await api.uploads.delete.mutate({ id: uploadId });
  expect(stored()).toEqual([]);
});
