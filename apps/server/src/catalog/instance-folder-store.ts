import type { Database } from "./database.ts";

/** For each partitioned job, the folder that its instances share. */
export class InstanceFolderStore {
  constructor(private readonly database: Database) {}

  list(): { jobId: number; folder: string }[] {
    return this.database.all("SELECT job_id AS jobId, folder_json FROM instance_folders");
  }

  set(jobId: number, folder: string | null): void {
    if (folder === null) this.database.run("DELETE FROM instance_folders WHERE job_id = ?", jobId);
    else this.database.run("INSERT OR REPLACE INTO instance_folders VALUES (?, ?)", jobId, JSON.stringify(folder));
  }
}
