import { createHash } from "node:crypto";
import type { InspectorQuestion } from "./inspector-process.ts";
import { Inspector } from "./inspector.ts";

const MAX_IN_USE = 2;

/**
 * Starting a process takes longer than rebuilding a graph, so one is started ahead, and stays for further questions. It
 * serves one version of one job, so that nothing a job does is seen by another.
 */
export class Inspectors {
  /** By their code and parameters. The last used is last. */
  private readonly inUse = new Map<string, Inspector>();
  private readonly all = new Set<Inspector>();
  private spare: Inspector | null = null;
  private isClosed = false;

  /** Someone may be about to open a batch. */
  warmUp(): void {
    if (this.spare?.isAlive) this.spare.keepAlive();
    else if (!this.isClosed) this.spare = this.start();
  }

  ask<Value>(question: InspectorQuestion, signal?: AbortSignal): Promise<Value> {
    const { inUse } = this;
    if (this.isClosed) throw new Error("The server is stopping");
    const key = createHash("sha256")
      .update(JSON.stringify([question.compiled, question.params]))
      .digest("hex");
    const known = inUse.get(key);
    const inspector = known?.isAlive ? known : this.takeSpare();
    inUse.delete(key);
    for (const [oldest, other] of inUse) {
      if (inUse.size < MAX_IN_USE) break;
      inUse.delete(oldest);
      void other.retire();
    }
    inUse.set(key, inspector);
    return inspector.ask(question, signal);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.all].map((inspector) => inspector.kill()));
  }

  private takeSpare(): Inspector {
    const inspector = this.spare?.isAlive ? this.spare : this.start();
    this.spare = null;
    return inspector;
  }

  private start(): Inspector {
    const inspector: Inspector = new Inspector(() => this.all.delete(inspector));
    this.all.add(inspector);
    return inspector;
  }
}
