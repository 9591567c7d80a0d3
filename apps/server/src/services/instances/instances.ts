import type { InstanceService, InstancesView } from "../../api/instance-schemas.ts";
import type { Workspace } from "../workspace.ts";
import { InstanceWatch } from "./instance-watch.ts";

const LOOK_EVERY_MS = 1000;

/** Follows the instances of partitioned jobs, also while no page is open, so that it sees each change of owner. */
export class Instances implements InstanceService {
  private watches = new Map<number, InstanceWatch>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly workspace: Workspace) {}

  async get(jobId: number): Promise<InstancesView | null> {
    this.workspace.jobs.get(jobId);
    return (await this.watches.get(jobId)?.view()) ?? null;
  }

  watch(jobId: number, folder: string | null): void {
    this.workspace.jobs.get(jobId);
    this.workspace.instanceFolders.set(jobId, folder);
    this.lookAtAll();
  }

  /** Goes on for as long as the catalog names any folder. A deleted job's goes with it. */
  lookAtAll(): void {
    clearTimeout(this.timer);
    const watches = this.workspace.instanceFolders.list().map(({ jobId, folder }): [number, InstanceWatch] => {
      const known = this.watches.get(jobId);
      return [jobId, known?.folder === folder ? known : new InstanceWatch(folder)];
    });
    this.watches = new Map(watches);
    for (const [, watch] of watches) watch.look();
    if (watches.length > 0) this.timer = setTimeout(() => this.lookAtAll(), LOOK_EVERY_MS);
  }

  close(): void {
    clearTimeout(this.timer);
  }
}
