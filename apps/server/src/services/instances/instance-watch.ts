import { setTimeout } from "node:timers/promises";
import { messageOf, readInstances } from "@millrace/engine";
import type { PartitionedJobStatus } from "@millrace/shared";
import type { InstancesSample, InstancesView, OwnerChange } from "../../api/instance-schemas.ts";

const MAX_CHANGES = 100;
const MAX_SAMPLES = 300;
/** A shared folder is often on a network, where a read can hang. */
const PATIENCE_MS = 5000;

/** One shared folder, and what has changed between looks at it. */
export class InstanceWatch {
  private readonly watchedFromAt = Date.now();
  private status: PartitionedJobStatus | null = null;
  private trouble: string | null = null;
  private changes: OwnerChange[] = [];
  private samples: InstancesSample[] = [];
  /** Each partition's last known owner. It outlasts the owner's status. */
  private readonly owners = new Map<number, { id: string; name: string; epoch: number }>();
  private reading: { startedAt: number; done: Promise<void> } | null = null;
  private hasLooked = false;

  constructor(readonly folder: string) {}

  /** Does nothing while the last look is under way. */
  look(): void {
    this.reading ??= { startedAt: Date.now(), done: this.read() };
  }

  async view(): Promise<InstancesView> {
    if (!this.hasLooked) await Promise.race([this.reading?.done, setTimeout(PATIENCE_MS, null, { ref: false })]);
    const { folder, status, watchedFromAt, changes, samples, reading } = this;
    const hangs = reading !== null && Date.now() - reading.startedAt >= PATIENCE_MS;
    const trouble = hangs ? `${folder} does not answer` : this.trouble;
    return { folder, status, trouble, watchedFromAt, changes, samples };
  }

  private async read(): Promise<void> {
    try {
      const status = await readInstances(this.folder);
      this.noteOwners(status);
      this.samples = [...this.samples, sampleOf(status)].slice(-MAX_SAMPLES);
      [this.status, this.trouble] = [status, null];
    } catch (error) {
      [this.status, this.trouble] = [null, messageOf(error)];
    }
    this.hasLooked = true;
    this.reading = null;
  }

  private noteOwners({ instances, partitions, readAtMs }: PartitionedJobStatus): void {
    const found: OwnerChange[] = [];
    for (const report of partitions) {
      const owner = instances.find(({ id }) => id === report?.owner);
      // An instance owns a partition only once it has an epoch, and a silent one's report may be long outdated.
      if (!report || !owner || report.epoch === 0) continue;
      const { partition, epoch } = report;
      const before = this.owners.get(partition);
      if (before && owner.isSilent && epoch < before.epoch) continue;
      this.owners.set(partition, { id: owner.id, name: owner.name, epoch });
      if (!this.hasLooked || before?.id === owner.id) continue;
      const [from, to] = [before?.name ?? null, owner.name];
      const same = found.find((change) => change.from === from && change.to === to);
      if (same) same.partitions.push(partition);
      else found.push({ at: readAtMs, partitions: [partition], from, to });
    }
    this.changes = [...found, ...this.changes].slice(0, MAX_CHANGES);
  }
}

function sampleOf({ instances, partitions, readAtMs }: PartitionedJobStatus): InstancesSample {
  const sample = { at: readAtMs, committedPerSecond: 0, abortedPerSecond: 0 };
  const heard = new Set(instances.filter(({ isSilent, state }) => !isSilent && state !== "failed").map(({ id }) => id));
  for (const report of partitions) {
    if (!report || !heard.has(report.owner)) continue;
    sample.committedPerSecond += report.rates.committedPerSecond;
    sample.abortedPerSecond += report.rates.abortedPerSecond;
  }
  return sample;
}
