import type { CaseVerdict } from "@millrace/shared";

export interface SavedTestCase {
  id: number;
  name: string;
  events: number;
  createdAt: number;
}

export interface TestCaseService {
  list(jobId: number): SavedTestCase[];
  fromBatch(runId: number, batch: number, name: string): Promise<SavedTestCase>;
  import(jobId: number, fileName: string, text: string): SavedTestCase;
  export(id: number): string;
  run(id: number, source: string, signal?: AbortSignal): Promise<CaseVerdict>;
  accept(id: number, source: string): Promise<void>;
  delete(id: number): void;
}
