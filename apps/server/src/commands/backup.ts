import type { Command } from "commander";

export function registerBackup(program: Command): void {
  program
    .command("backup")
    .description("copy a job's data directory, even while the job runs")
    .argument("<DATA-DIR>", "as given to run --data-dir")
    .argument("<BACKUP>", "a new or empty folder")
    .action(async (dataDir: string, folder: string) => {
      const { backupDataDirectory } = await import("@millrace/engine");
      await backupDataDirectory(dataDir, folder);
      process.stderr.write(`Backed up ${dataDir} to ${folder}\n`);
    });

  program
    .command("restore")
    .description("check a backup, and make a data directory of it")
    .argument("<BACKUP>", "a folder that backup has made")
    .argument("<DATA-DIR>", "a new or empty folder")
    .action(async (folder: string, dataDir: string) => {
      const { restoreBackup } = await import("@millrace/engine");
      await restoreBackup(folder, dataDir);
      process.stderr.write(`Restored ${folder}. Run the job with --data-dir ${dataDir}\n`);
    });
}
