import { messageOf } from "@millrace/engine";
import type { Diagnostic } from "@millrace/shared";
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { Turnstile } from "../processes/turnstile.ts";

const TIME_LIMIT_MS = 30_000;

/** The compiler on a thread of its own, where it stays warm and can't hold up requests. */
export class TypeChecker {
  private readonly turnstile = new Turnstile(1);
  private worker: Worker | null = null;
  /** A job is usually run just after the editor has had it checked. */
  private latest: { source: string; diagnostics: Diagnostic[] } | null = null;

  constructor(private readonly fileName: string) {}

  check(source: string, signal?: AbortSignal): Promise<Diagnostic[]> {
    return this.turnstile.pass(async () => {
      if (this.latest?.source === source) return this.latest.diagnostics;
      const worker = (this.worker ??= new Worker(new URL("./type-check-thread.js", import.meta.url)));
      const timeout = AbortSignal.timeout(TIME_LIMIT_MS);
      try {
        worker.postMessage({ fileName: this.fileName, source });
        const [diagnostics] = (await once(worker, "message", { signal: timeout })) as [Diagnostic[]];
        this.latest = { source, diagnostics };
        return diagnostics;
      } catch (error) {
        await this.close();
        const cause = timeout.aborted ? `it took more than ${TIME_LIMIT_MS / 1000} s` : messageOf(error);
        return [{ message: `The job's types could not be checked: ${cause}`, location: null }];
      }
    }, signal);
  }

  async close(): Promise<void> {
    const { worker } = this;
    this.worker = null;
    await worker?.terminate();
  }
}
