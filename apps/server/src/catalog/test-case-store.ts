import { checkVersion } from "@millrace/engine";
import { TEST_CASE_VERSION, type TestCase } from "@millrace/shared";
import type { SavedTestCase } from "../api/test-case-types.ts";
import type { Database } from "./database.ts";
import { notFound } from "./not-found.ts";

export class TestCaseStore {
  constructor(private readonly database: Database) {}

  list(jobId: number): SavedTestCase[] {
    const sql = "SELECT id, name_json, events, created_at AS createdAt FROM test_cases WHERE job_id = ? ORDER BY id";
    return this.database.all(sql, jobId);
  }

  get(id: number): TestCase {
    const row = this.database.first<{ case: TestCase }>("SELECT case_json FROM test_cases WHERE id = ?", id);
    const testCase = row?.case ?? notFound(`test case ${id}`);
    checkVersion(`Test case ${id}`, testCase.version, TEST_CASE_VERSION);
    return testCase;
  }

  add(jobId: number, testCase: TestCase): SavedTestCase {
    const saved = { name: testCase.name, events: testCase.events.length, createdAt: Date.now() };
    const sql = "INSERT INTO test_cases (job_id, name_json, events, created_at, case_json) VALUES (?, ?, ?, ?, ?)";
    const values = [JSON.stringify(saved.name), saved.events, saved.createdAt, JSON.stringify(testCase)];
    return { id: this.database.run(sql, jobId, ...values), ...saved };
  }

  replace(id: number, testCase: TestCase): void {
    this.database.run("UPDATE test_cases SET case_json = ? WHERE id = ?", JSON.stringify(testCase), id);
  }

  delete(id: number): void {
    this.database.run("DELETE FROM test_cases WHERE id = ?", id);
  }
}
