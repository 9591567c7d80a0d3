import { formatCount } from "@millrace/shared/counts";
import { randomUUID } from "node:crypto";
import { createWriteStream, mkdirSync, readdirSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Upload } from "../api/types.ts";
import type { Database } from "./database.ts";

const SELECT_UPLOADS = "SELECT id, name_json, size_bytes AS sizeBytes, created_at AS createdAt FROM uploads";

export class UploadTooLarge extends Error {
  constructor(maxBytes: number) {
    super(`An upload may be at most ${formatCount(maxBytes)} bytes. Raise that with serve --max-upload`);
  }
}

/** Uploaded files. Each is stored under a random id; its name is only ever a label. */
export class UploadStore {
  constructor(
    private readonly database: Database,
    private readonly dir: string,
    readonly maxBytes: number,
  ) {
    mkdirSync(dir, { recursive: true });
    // What an earlier server was receiving when it ended.
    for (const name of readdirSync(dir)) {
      if (/^[0-9a-f]{8}(-[0-9a-f]{4}){4}[0-9a-f]{8}$/.test(name) && !this.find(name)) rmSync(join(dir, name));
    }
  }

  async add(name: string, chunks: AsyncIterable<Uint8Array>): Promise<Upload> {
    const { maxBytes } = this;
    const id = randomUUID();
    let sizeBytes = 0;
    async function* counted(): AsyncIterable<Uint8Array> {
      for await (const chunk of chunks) {
        sizeBytes += chunk.length;
        if (sizeBytes > maxBytes) throw new UploadTooLarge(maxBytes);
        yield chunk;
      }
    }
    const file = createWriteStream(this.pathOf(id), { flush: true });
    const closed = new Promise<void>((resolve) => file.once("close", resolve));
    try {
      await pipeline(counted, file);
    } catch (error) {
      await closed;
      await rm(this.pathOf(id), { force: true });
      throw error;
    }
    const createdAt = Date.now();
    this.database.run("INSERT INTO uploads VALUES (?, ?, ?, ?)", id, JSON.stringify(name), sizeBytes, createdAt);
    return { id, name, sizeBytes, createdAt };
  }

  list(): Upload[] {
    return this.database.all(`${SELECT_UPLOADS} ORDER BY rowid DESC`);
  }

  find(id: string): Upload | undefined {
    return this.database.first(`${SELECT_UPLOADS} WHERE id = ?`, id);
  }

  pathOf(id: string): string {
    return join(this.dir, id);
  }

  async delete(id: string): Promise<void> {
    if (!this.find(id)) return;
    this.database.run("DELETE FROM uploads WHERE id = ?", id);
    await rm(this.pathOf(id), { force: true });
  }
}
