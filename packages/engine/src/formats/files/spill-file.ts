import { randomUUID } from "node:crypto";
import { open, unlink, type FileHandle } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { conform } from "../../columns/conform.ts";
import { Decimal } from "../../columns/decimal.ts";
import type { Field, TypeSpec } from "../../columns/field.ts";
import type { Rows } from "../../columns/rows.ts";
import { InputError, messageOf } from "../../errors.ts";

export interface Block {
  readonly position: number;
  readonly sizeBytes: number;
}

/** Blocks of rows on disk. The file loses its name as soon as it is made, so not even a crash leaves it behind. */
export class SpillFile {
  private handle: FileHandle | null = null;
  private sizeBytes = 0;

  /** Rows may have packed columns beyond these fields. */
  constructor(private readonly fields: readonly Field[]) {}

  async write(rows: Rows): Promise<Block> {
    const bytes = serialize(rows);
    try {
      await (await this.open()).appendFile(bytes);
    } catch (error) {
      const cause = messageOf(error);
      throw new InputError(`Sorting the input needs room in ${tmpdir()} (set TMPDIR to move it): ${cause}`);
    }
    this.sizeBytes += bytes.length;
    return { position: this.sizeBytes - bytes.length, sizeBytes: bytes.length };
  }

  async read({ position, sizeBytes }: Block): Promise<Rows> {
    const bytes = Buffer.allocUnsafeSlow(sizeBytes);
    const { bytesRead } = await (await this.open()).read(bytes, 0, sizeBytes, position);
    const rows = deserialize(bytes.subarray(0, bytesRead)) as Rows;
    const columns = rows.columns.map((column, at) =>
      Array.isArray(column) && this.fields[at].type.kind !== "text"
        ? column.map((value) => revive(this.fields[at].type, value))
        : column,
    );
    return { length: rows.length, columns };
  }

  async close(): Promise<void> {
    await this.handle?.close();
  }

  private async open(): Promise<FileHandle> {
    if (this.handle) return this.handle;
    const path = join(tmpdir(), `millrace-sort-${randomUUID()}`);
    this.handle = await open(path, "ax+", 0o600);
    await unlink(path);
    return this.handle;
  }
}

/** Serializing loses a decimal's class, and thaws what was frozen. */
function revive(type: TypeSpec, value: unknown): unknown {
  if (value === null) return null;
  switch (type.kind) {
    case "decimal":
      return new Decimal((value as Decimal).units, type.scale);
    case "json":
      return conform(type, value);
    case "list":
      return Object.freeze((value as unknown[]).map((item) => revive(type.element, item)));
    case "struct": {
      const record = value as Record<string, unknown>;
      return Object.freeze(Object.fromEntries(type.fields.map(({ name, type }) => [name, revive(type, record[name])])));
    }
    default:
      return value;
  }
}
