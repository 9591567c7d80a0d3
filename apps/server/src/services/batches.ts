import { messageOf } from "@millrace/engine";
import type { BatchSummary, BatchTrace, GraphPart, PartRequest, ReplaySettings } from "@millrace/shared";
import { TRPCError } from "@trpc/server";
import type { BatchAddress, BatchOverview, BatchService } from "../api/batch-schemas.ts";
import type { Inquiry } from "../inspection/inspector-process.ts";
import { Inspectors } from "../inspection/inspectors.ts";
import type { OpenedBatch, RetainedBatches } from "./retained-batches.ts";

/** Rebuilds and replays retained batches, in processes that the runs know nothing of. */
export class Batches implements BatchService {
  private readonly inspectors = new Inspectors();

  constructor(private readonly retained: RetainedBatches) {}

  async summary({ runId, batch }: BatchAddress, signal?: AbortSignal): Promise<BatchOverview | null> {
    const opened = await this.retained.find(runId, batch);
    if (!opened) return null;
    const summary = await this.ask<BatchSummary>(opened, { kind: "summary" }, signal);
    return { ...summary, jobVersion: opened.jobVersion, source: opened.source };
  }

  async part({ runId, batch }: BatchAddress, request: PartRequest, signal?: AbortSignal): Promise<GraphPart | null> {
    const opened = await this.retained.find(runId, batch);
    return opened && this.ask(opened, { kind: "part", request }, signal);
  }

  async replay(
    { runId, batch }: BatchAddress,
    settings: ReplaySettings,
    signal?: AbortSignal,
  ): Promise<BatchTrace | null> {
    const opened = await this.retained.find(runId, batch);
    return opened && this.ask(opened, { kind: "replay", settings }, signal);
  }

  warmUp(): void {
    this.inspectors.warmUp();
  }

  close(): Promise<void> {
    return this.inspectors.close();
  }

  private async ask<Value>(
    { compiled, params, bytes }: OpenedBatch,
    inquiry: Inquiry,
    signal?: AbortSignal,
  ): Promise<Value> {
    try {
      return await this.inspectors.ask({ compiled, params, bytes, inquiry }, signal);
    } catch (error) {
      throw new TRPCError({ code: "UNPROCESSABLE_CONTENT", message: messageOf(error) });
    }
  }
}
