import type { Grant, Owner } from "@millrace/engine";
import type { PartitionStatus } from "@millrace/shared";
import { PartitionRunner, type Surroundings } from "./partition-runner.ts";

/** The partitions that an instance runs. */
export class OwnedPartitions implements Owner {
  /** The last statuses of those that stopped because the instance did. */
  readonly final: PartitionStatus[] = [];
  private readonly runners = new Map<number, PartitionRunner>();
  private readonly endings = new Map<PartitionRunner, Promise<void>>();
  /** Those that it had when it was told to stop. */
  private readonly last = new Set<PartitionRunner>();

  constructor(
    private readonly around: Surroundings,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  get statuses(): PartitionStatus[] {
    return [...this.runners.values()].map(({ status }) => status).sort((a, b) => a.partition - b.partition);
  }

  start(grant: Grant): void {
    const { partition } = grant;
    const runner = new PartitionRunner(grant, this.around);
    const note = (hasStopped: boolean): void => {
      if (hasStopped && this.last.has(runner)) this.final.push(runner.status);
      this.around.print(`partition ${partition}: ${hasStopped ? "handed over" : "lost to another instance"}\n`);
    };
    const forget = (): void => {
      this.endings.delete(runner);
      if (this.runners.get(partition) === runner) this.runners.delete(partition);
    };
    this.runners.set(partition, runner);
    this.endings.set(runner, runner.ended.then(note, this.onFailure).finally(forget));
  }

  async handOver(partition: number): Promise<void> {
    const runner = this.runners.get(partition);
    if (!runner) return;
    runner.stop(this.last.has(runner));
    await this.endings.get(runner);
  }

  drop(partition: number): void {
    this.runners.get(partition)?.drop();
  }

  /** Resolves when all have ended. */
  async stop(): Promise<void> {
    for (const runner of this.runners.values()) {
      if (runner.status.state === "stopping") continue;
      this.last.add(runner);
      runner.stop(true);
    }
    await Promise.all(this.endings.values());
    this.final.sort((a, b) => a.partition - b.partition);
  }
}
