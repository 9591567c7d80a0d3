import fc from "fast-check";
import Sqlite from "libsql";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { MIGRATIONS } from "../src/catalog/migrations.ts";
import { MAX_VERSIONS } from "../src/catalog/version-store.ts";
import { Jobs } from "../src/services/jobs.ts";
import { Versions } from "../src/services/versions.ts";
import { Workspace } from "../src/services/workspace.ts";

const dir = mkdtempSync(join(tmpdir(), "millrace-versions-"));
const workspace = new Workspace(dir, 1);
const jobs = new Jobs(workspace, null);
const versions = new Versions(workspace);

afterAll(() => {
  workspace.close();
  rmSync(dir, { recursive: true });
});

const history = (id) => versions.list(id).map(({ version }) => versions.get(id, version).source);

test("the history is what a list of texts would hold, whatever is typed, kept, saved and restored", () => {
  const step = fc.record({
    action: fc.constantFrom("type", "type", "keep", "save", "restore"),
    text: fc.constantFrom("a", "b", "c\0", "\ud800"),
    pick: fc.nat(),
  });
  fc.assert(
    fc.property(fc.array(step, { minLength: 10, maxLength: 30 }), (steps) => {
      const { id } = jobs.create({ source: "a" });
      const kept = ["a"];
      let draft = "a";
      const keep = () => kept.at(-1) !== draft && kept.push(draft);
      for (const { action, text, pick } of steps) {
        const { version, revision } = jobs.get(id);
        const chosen = pick % kept.length;
        if (action === "type") jobs.saveDraft(id, (draft = text), revision);
        else {
          if (action === "keep") versions.keep(id);
          if (action === "save") jobs.save(id, text, version);
          if (action === "restore") versions.restore(id, chosen + 1);
          keep();
          draft = { keep: draft, save: text, restore: kept[chosen] }[action];
          keep();
        }
        expect(history(id)).toEqual(kept.toReversed());
        expect(jobs.get(id)).toMatchObject({ source: draft, version: kept.length + Number(kept.at(-1) !== draft) });
      }
    }),
    { seed: 8, numRuns: 30 },
  );
});

test("an autosave of a stale draft is refused, even within one version", () => {
  const { id, revision } = jobs.create({ source: "a" });
  const first = jobs.saveDraft(id, "b", revision);
  expect(jobs.saveDraft(id, "c", first.revision).version).toBe(first.version);
  expect(() => jobs.saveDraft(id, "d", first.revision)).toThrow("changed elsewhere");
  expect(jobs.get(id).source).toBe("c");
});

test("a draft of another data folder's job with the same id is refused", () => {
  const { id, revision, createdAt } = jobs.create({ source: "a" });
  expect(() => jobs.saveDraft(id, "foreign", revision, createdAt - 1)).toThrow(`job ${id}`);
  expect(jobs.saveDraft(id, "b", revision, createdAt).source).toBe("b");
});

test("old versions go, but not one with a note", () => {
  const { id } = jobs.create({ source: "first" });
  versions.keep(id, "the original");
  for (let version = 1; version < MAX_VERSIONS + 5; version++) jobs.save(id, `text ${version}`, version);
  const left = versions.list(id);
  expect(left).toHaveLength(MAX_VERSIONS + 1);
  expect(left.slice(-2)).toMatchObject([{ version: 6 }, { version: 1, note: "the original" }]);
  expect(() => versions.restore(id, 2)).toThrow("version 2");
});

test("any hint gives a name that is valid and unused", () => {
  const names = ["My  orders (1)", "My orders 1", "<b>", "..", "_été"].map(
    (nameHint) => jobs.create({ nameHint }).name,
  );
  expect(names).toEqual(["My-orders-1", "My-orders-1-2", "b", expect.stringMatching(/^untitled/), "été"]);
});

test("a catalog from before versions gets those that its jobs and runs were on", () => {
  const count = MIGRATIONS.findIndex((sql) => sql.includes("CREATE TABLE job_versions"));
  mkdirSync(join(dir, "old"));
  const old = new Sqlite(join(dir, "old", "catalog.db"));
  old.exec(`${MIGRATIONS.slice(0, count).join(";")}; PRAGMA user_version = ${count};
    INSERT INTO jobs (id, name_json, source_json, version, created_at, updated_at) VALUES (1, '"a"', '"new"', 9, 1, 3);
    INSERT INTO runs VALUES (1, 1, 4, 1, 2, '{}'), (2, 1, 4, 2, 2, '{}');
    INSERT INTO run_definitions (run_id, source_json, setup_json) VALUES (1, '"old"', '{}'), (2, '"old"', '{}')`);
  old.close();
  const migrated = new Workspace(join(dir, "old"), 1);
  expect(migrated.jobs.versions.list(1)).toMatchObject([{ version: 9 }, { version: 4, runNumbers: [1, 2] }]);
  expect(migrated.jobs.restore(1, 4)).toMatchObject({ source: "old", version: 10 });
  migrated.close();
});
