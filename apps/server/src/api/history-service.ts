import type { BatchRecord } from "@millrace/shared";
import type { BatchPageRequest, HistoryRangeRequest } from "./history-schemas.ts";
import type { BatchPage, HistoryRange, LatestFigures } from "./history-types.ts";

export interface HistoryService {
  range(request: HistoryRangeRequest): HistoryRange;
  extent(runId: number): HistoryRange["extent"];
  latest(runId: number): LatestFigures;
  batches(request: BatchPageRequest): Promise<BatchPage>;
  batch(runId: number, batch: number): BatchRecord | null;
}
