import Sqlite from "libsql";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newDir, serve } from "../harness.ts";
import { anHourLater, copyOf, RELEASES } from "./fixture.ts";

/** Reads a copy, since the server locks its catalog. */
function storedIn(dir) {
  const copy = newDir();
  cpSync(join(dir, "server"), copy, { recursive: true, filter: (path) => /server$|catalog\.db/.test(path) });
  const catalog = new Sqlite(join(copy, "catalog.db"));
  return ["comparisons", "test_cases"].map((table) => catalog.prepare(`SELECT * FROM ${table}`).all());
}

test("a comparison and a test case of a newer format are refused and left as they are", async () => {
  const dir = copyOf(RELEASES[0]);
  const catalog = new Sqlite(join(dir, "server/catalog.db"));
  catalog.exec(`UPDATE comparisons SET format = 999;
    UPDATE test_cases SET case_json = json_set(case_json, '$.version', 999)`);
  catalog.close();
  const before = storedIn(dir);

  const { api } = await serve(dir, ["--data-dir", "server"], anHourLater());
  const newer = (what) => `${what} 1 was written by a newer Millrace (format version 999`;
  const { source } = await api.jobs.get.query({ id: 1 });
  await expect(api.comparisons.get.query({ id: 1 })).rejects.toThrow(newer("Comparison"));
  await expect(api.testCases.export.query({ id: 1 })).rejects.toThrow(newer("Test case"));
  await expect(api.testCases.accept.mutate({ id: 1, source })).rejects.toThrow(newer("Test case"));
  expect(await api.comparisons.list.query({ jobId: 1 })).toHaveLength(1);
  expect(await api.testCases.list.query({ jobId: 1 })).toHaveLength(1);
  expect(storedIn(dir)).toEqual(before);
});
