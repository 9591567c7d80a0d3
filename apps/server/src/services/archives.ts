import { deleteArchive, describeArchive, messageOf } from "@millrace/engine";
import type { Archive, ArchiveService } from "../api/archive-types.ts";
import { notFound } from "../catalog/not-found.ts";
import { conflict, refuse } from "./refusal.ts";
import type { Runs } from "./runs/runs.ts";
import type { Workspace } from "./workspace.ts";

export class Archives implements ArchiveService {
  constructor(
    private readonly workspace: Workspace,
    private readonly runs: Runs,
  ) {}

  async list(): Promise<Archive[]> {
    const { archives } = this.workspace;
    const listed: Archive[] = [];
    for (const name of archives.names()) {
      const found = await describeArchive(archives.folderOf(name)).then(
        (contents) => ({ contents, problem: null }),
        (error: unknown) => ({ contents: null, problem: messageOf(error) }),
      );
      listed.push({ name, isInUse: this.isInUse(name), ...found });
    }
    return listed;
  }

  async delete(name: string): Promise<void> {
    const { archives } = this.workspace;
    if (!archives.names().includes(name)) notFound(`archive "${name}"`);
    if (this.isInUse(name)) conflict("A run is writing to this archive. Stop that run first");
    const inputs = this.runs.liveSetups().flatMap((setup) => Object.values(setup.inputs));
    if (inputs.some((input) => input.kind === "archive" && input.name === name))
      conflict("A run is replaying this archive. Stop that run first");
    await deleteArchive(archives.folderOf(name)).catch(refuse);
  }

  private isInUse(name: string): boolean {
    return this.runs.liveSetups().some(({ archives = [] }) => archives.some((each) => each.name === name));
  }
}
