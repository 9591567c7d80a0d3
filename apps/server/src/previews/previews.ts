import type { CompiledJob, SampleInput } from "@millrace/engine";
import type { PreviewResult } from "@millrace/shared/preview";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { PreviewRequest, PreviewService, SampleBinding } from "../api/preview-types.ts";
import { notFound } from "../catalog/not-found.ts";
import type { UploadStore } from "../catalog/upload-store.ts";
import { compileProgram } from "../checking/job-checker.ts";
import { diagnosticsOf, failureOf } from "../failure.ts";
import { Turnstile } from "../processes/turnstile.ts";
import { PreviewProcess } from "./preview-process.ts";

/** A spare process that nobody has wanted for this long gives its memory back. */
const SPARE_LIFE_MS = 15 * 60_000;

/** Runs previews, each in a process that was started before it was asked for. */
export class Previews implements PreviewService {
  private spare: PreviewProcess | null = null;
  private spareTimer: NodeJS.Timeout | undefined;
  private readonly busy = new Set<PreviewProcess>();
  private readonly turnstile = new Turnstile(2);
  private isClosed = false;

  constructor(private readonly uploads: UploadStore) {}

  async warmUp(): Promise<void> {
    if (this.isClosed) return;
    if (this.spare?.hasEnded !== false) this.spare = new PreviewProcess();
    clearTimeout(this.spareTimer);
    this.spareTimer = setTimeout(() => void this.takeSpare()?.end(), SPARE_LIFE_MS).unref();
    await this.spare.ready;
  }

  async run(request: PreviewRequest, signal?: AbortSignal): Promise<PreviewResult> {
    const startMs = performance.now();
    const entries = Object.entries(request.inputs).map(([name, input]) => [name, this.resolve(name, input)] as const);
    const result = await compileProgram(request).then(
      (compiled) =>
        this.turnstile.pass(() => this.runNow(compiled, request, Object.fromEntries(entries), signal), signal),
      (error: unknown) => ({
        outcome: null,
        diagnostics: diagnosticsOf(failureOf(error)),
        console: { lines: [], isCut: false },
      }),
    );
    return { ...result, elapsedMs: performance.now() - startMs };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([this.takeSpare(), ...this.busy].map(async (child) => child?.end()));
  }

  private async runNow(
    compiled: CompiledJob,
    { params, events, timeLimitMs }: PreviewRequest,
    inputs: Record<string, SampleInput>,
    signal?: AbortSignal,
  ): Promise<Omit<PreviewResult, "elapsedMs">> {
    const child = this.takeSpare() ?? new PreviewProcess();
    const cancel = (): void => void child.end();
    this.busy.add(child);
    signal?.addEventListener("abort", cancel);
    let scratchDir: string | undefined;
    try {
      scratchDir = await mkdtemp(join(tmpdir(), "millrace-preview-"));
      return await child.run({ compiled, params, inputs, events, timeLimitMs, scratchDir });
    } finally {
      signal?.removeEventListener("abort", cancel);
      if (child.hasEnded || this.spare) await child.end();
      else this.spare = child;
      this.busy.delete(child);
      if (scratchDir) await rm(scratchDir, { recursive: true, force: true, maxRetries: 3 });
      // Only now, so that it doesn't take the processor from this one.
      void this.warmUp();
    }
  }

  private takeSpare(): PreviewProcess | null {
    const { spare } = this;
    this.spare = null;
    clearTimeout(this.spareTimer);
    return spare?.hasEnded ? null : spare;
  }

  private resolve(name: string, input: SampleBinding): SampleInput {
    if (input.kind === "generator") return input;
    const upload = this.uploads.find(input.uploadId) ?? notFound(`such upload for "${name}". Upload the file again`);
    return { kind: "file", path: this.uploads.pathOf(upload.id), label: upload.name, options: input.options };
  }
}
