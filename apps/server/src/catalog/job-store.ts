import { TRPCError } from "@trpc/server";
import type { Job } from "../api/types.ts";
import type { Database } from "./database.ts";
import { notFound } from "./not-found.ts";

const COLUMNS = "id, name_json, language, version, example, created_at AS createdAt, updated_at AS updatedAt";

export class JobStore {
  private readonly ids = new Map<string, number>();

  constructor(private readonly database: Database) {}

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
    return this.get(this.database.run(sql, JSON.stringify(name), language, JSON.stringify(source), example, now, now));
  }

  save(id: number, source: string, editedVersion: number): Job {
    const job = this.get(id);
    if (job.source === source) return job;
    if (job.version !== editedVersion) {
      const message = `This job has been saved elsewhere: you edited version ${editedVersion}, and it is now at ${job.version}`;
      throw new TRPCError({ code: "CONFLICT", message });
    }
    const sql = "UPDATE jobs SET source_json = ?, version = version + 1, updated_at = ? WHERE id = ?";
    this.database.run(sql, JSON.stringify(source), Date.now(), id);
    return this.get(id);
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

  private checkUnused(name: string, ownId?: number): void {
    const id = this.idOf(name);
    if (id === undefined || id === ownId) return;
    throw new TRPCError({ code: "CONFLICT", message: `There is already a job named "${name}"` });
  }
}
