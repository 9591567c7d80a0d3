import { TRPCError } from "@trpc/server";
import type { Job } from "../api/job-types.ts";
import type { VersionReason } from "../api/version-types.ts";
import type { Database } from "./database.ts";
import { notFound } from "./not-found.ts";
import { VersionStore } from "./version-store.ts";

const COLUMNS = "id, name_json, language, version, revision, example, created_at AS createdAt, updated_at AS updatedAt";

/** A job's row holds its draft, whose `version` is the newest kept one while their texts are the same, else the next. */
export class JobStore {
  readonly versions: VersionStore;
  private readonly ids = new Map<string, number>();

  constructor(private readonly database: Database) {
    this.versions = new VersionStore(database);
  }

  list(): Omit<Job, "source">[] {
    return this.database.all(`SELECT ${COLUMNS} FROM jobs ORDER BY updated_at DESC, id DESC`);
  }

  get(id: number): Job {
    const job = this.database.first<Job>(`SELECT ${COLUMNS}, source_json FROM jobs WHERE id = ?`, id);
    return job ?? notFound(`job ${id}`);
  }

  /** Names are unique, and case counts. Producers ask with every request, so a name that exists is remembered. */
  idOf(name: string): number | undefined {
    const sql = "SELECT id FROM jobs WHERE name_json = ?";
    const id = this.ids.get(name) ?? this.database.first<{ id: number }>(sql, JSON.stringify(name))?.id;
    if (id !== undefined) this.ids.set(name, id);
    return id;
  }

  create({ name, language, source, example }: Pick<Job, "name" | "language" | "source" | "example">): Job {
    this.checkUnused(name);
    const sql = `INSERT INTO jobs (name_json, language, source_json, example, created_at, updated_at)
                 VALUES (?, ?, ?, ?, ?, ?)`;
    const now = Date.now();
    const values = [JSON.stringify(name), language, JSON.stringify(source), example, now, now];
    return this.database.transaction(() => this.keep(this.database.run(sql, ...values), "created"));
  }

  save(id: number, source: string, editedVersion: number): Job {
    const job = this.get(id);
    if (job.source === source) return this.keep(id, "saved");
    if (job.version !== editedVersion) {
      const message = `This job has been saved elsewhere: you edited version ${editedVersion}, and it is now at ${job.version}`;
      throw new TRPCError({ code: "CONFLICT", message });
    }
    return this.replace(id, source, "saved");
  }

  saveDraft(id: number, source: string, editedRevision: number): Job {
    const job = this.get(id);
    if (job.source === source) return job;
    if (job.revision !== editedRevision)
      throw new TRPCError({ code: "CONFLICT", message: "This job was changed elsewhere while you were editing it" });
    return this.writeDraft(id, source);
  }

  keep(id: number, reason: VersionReason): Job {
    const job = this.get(id);
    this.versions.add(job, reason);
    return job;
  }

  restore(id: number, version: number): Job {
    return this.replace(id, this.versions.get(id, version).source, "restored", version);
  }

  rename(id: number, name: string): Job {
    this.checkUnused(name, id);
    this.ids.clear();
    this.database.run(
      "UPDATE jobs SET name_json = ?, updated_at = ? WHERE id = ?",
      JSON.stringify(name),
      Date.now(),
      id,
    );
    return this.get(id);
  }

  delete(id: number): void {
    this.ids.clear();
    this.database.run("DELETE FROM jobs WHERE id = ?", id);
  }

  private replace(id: number, source: string, reason: VersionReason, restoredFrom?: number): Job {
    return this.database.transaction(() => {
      this.keep(id, "replaced");
      const job = this.writeDraft(id, source);
      this.versions.add(job, reason, restoredFrom);
      return job;
    });
  }

  private writeDraft(id: number, source: string): Job {
    const newest = this.versions.newest(id);
    const version = newest.source === source ? newest.version : newest.version + 1;
    const sql = "UPDATE jobs SET source_json = ?, version = ?, revision = revision + 1, updated_at = ? WHERE id = ?";
    this.database.run(sql, JSON.stringify(source), version, Date.now(), id);
    return this.get(id);
  }

  private checkUnused(name: string, ownId?: number): void {
    const id = this.idOf(name);
    if (id === undefined || id === ownId) return;
    throw new TRPCError({ code: "CONFLICT", message: `There is already a job named "${name}"` });
  }
}
