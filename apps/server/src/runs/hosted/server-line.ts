import { sendToServer } from "../../processes/job-process.ts";
import type { FromRun } from "../protocol.ts";

/** A run process's line to the server. */
export class ServerLine {
  readonly send: (message: FromRun) => Promise<void> = sendToServer;
  private readonly syncing: (() => void)[] = [];

  /** Resolves once the server has stored all that was sent before. */
  sync(): Promise<void> {
    void this.send({ kind: "sync" });
    return new Promise((resolve) => this.syncing.push(resolve));
  }

  synced(): void {
    this.syncing.shift()?.();
  }
}
