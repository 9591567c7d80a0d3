import { isArchive } from "@millrace/engine";
import { archiveNameSchema } from "@millrace/shared";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** The server's archives: a folder for each, under its name. They describe themselves, so no table lists them. */
export class ArchiveFolders {
  constructor(private readonly dir: string) {}

  names(): string[] {
    const names = existsSync(this.dir) ? readdirSync(this.dir) : [];
    return names.filter((name) => archiveNameSchema.safeParse(name).success && isArchive(this.folderOf(name))).sort();
  }

  folderOf(name: string): string {
    return join(this.dir, name);
  }
}
