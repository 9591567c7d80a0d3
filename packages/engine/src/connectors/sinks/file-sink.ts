/**
 * Exactly once into a file. The bookmark is the file's length at the stored position. What lies past it after a crash
 * is compared with the rows as they are written again: it stays if it is the same, and is cut off from where it isn't.
 * So a program that follows the file sees each line once too.
 */
import { constants, open, stat, type FileHandle } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { SinkSpecOf } from "@millrace/shared";
import { messageOf } from "../../errors.ts";
import { createCsvEncoder, createOutputEncoder, csvHeader } from "../../formats/index.ts";
import { formatOfPath } from "../../formats/output/output-format.ts";
import { REAL_DISK } from "../../storage/disk.ts";
import type { Bookmark, Delivery, Sink, SinkPosition, SinkTarget } from "../connector.ts";
import { SinkError } from "./sink-error.ts";

const [LINE_FEED, QUOTE] = [0x0a, 0x22];
const SCAN_BYTES = 2 ** 20;

export class FileSink implements Sink {
  readonly label: string;
  readonly knowsPosition = true;
  readonly isExactlyOnce = true;
  private readonly isCsv: boolean;
  private readonly encode: ReturnType<typeof createOutputEncoder>;
  private file: FileHandle | null = null;
  /** The length of what is known to be right, and of the whole file. */
  private length = 0;
  private size = 0;
  private checkedHeader = "";
  private work: Promise<unknown> = Promise.resolve();

  constructor(
    { path, format = formatOfPath(path) }: SinkSpecOf<"file">,
    private readonly target: SinkTarget,
    /** Whether a sink that starts at row 0 replaces what the file holds. */
    private readonly replaces: boolean,
  ) {
    this.label = resolve(path);
    this.isCsv = format === "csv";
    this.encode = this.isCsv ? createCsvEncoder() : createOutputEncoder();
  }

  open(stored: SinkPosition): Promise<SinkPosition> {
    return this.inTurn(async () => {
      const known = (stored.bookmark as { bytes: number } | undefined)?.bytes;
      const file = (this.file = await this.openFile(known ?? 0));
      this.checkedHeader = "";
      if (known === undefined && stored.rows === 0 && this.replaces) await file.truncate(0);
      this.size = (await file.stat()).size;
      this.length = known ?? this.size;
      if (known === undefined && this.size > 0) {
        const [last] = await read(file, this.size - 1, 1);
        if (last !== LINE_FEED) await this.put(file, Buffer.of(LINE_FEED));
      }
      // The header is there even if no row ever comes. The first rows write it again, and may change it.
      if (this.isCsv && this.size === 0) {
        await this.put(file, Buffer.from(csvHeader(this.target.fields, this.target.isRelation)));
        this.length = 0;
      }
      await file.datasync();
      return { ...stored, holds: stored.rows + (await this.countRowsAhead(file)), bookmark: { bytes: this.length } };
    });
  }

  write(delivery: Delivery): Promise<Bookmark> {
    return this.inTurn(async () => {
      const file = this.file as FileHandle;
      const [held, named] = await Promise.all([file.stat(), stat(this.label)]);
      if (held.ino !== named.ino || held.size < this.size) throw new Error("the file was replaced or cut short");
      if (held.size > this.size) throw new SinkError("conflict", "something else writes to the file");
      if (this.isCsv) await this.settleHeader(file, csvHeader(delivery.fields, delivery.rows.diff !== undefined));
      await this.put(file, this.encode([{ ...delivery, from: 0, to: delivery.rows.length }]));
      await file.datasync();
      return { bytes: this.length };
    });
  }

  close(): Promise<void> {
    return this.inTurn(async () => {
      const { file } = this;
      this.file = null;
      await file?.close();
    });
  }

  private async openFile(knownBytes: number): Promise<FileHandle> {
    try {
      const found = await stat(this.label).catch(() => null);
      if (found && !found.isFile()) throw new Error("it is no regular file");
      if ((found?.size ?? 0) < knownBytes) {
        const finding = found ? `has ${found.size} bytes` : "is gone";
        throw new Error(`${knownBytes} bytes were written, and the file ${finding}. Put it back, or name another file`);
      }
      await (await open(this.label, "a")).close();
      await REAL_DISK.syncFolder(dirname(this.label));
      return await open(this.label, constants.O_RDWR);
    } catch (error) {
      throw new SinkError("setup", messageOf(error));
    }
  }

  private async settleHeader(file: FileHandle, header: string): Promise<void> {
    if (header === this.checkedHeader) return;
    const bytes = Buffer.from(header);
    if (this.length === 0) await this.put(file, bytes);
    else if (!bytes.equals(await read(file, 0, bytes.length)))
      throw new SinkError("setup", `the file's first line isn't ${header.trim()}. Name another file for these columns`);
    this.checkedHeader = header;
  }

  private async put(file: FileHandle, bytes: Uint8Array): Promise<void> {
    const present = await read(file, this.length, Math.min(bytes.length, this.size - this.length));
    const differsAt = present.equals(bytes.subarray(0, present.length))
      ? present.length
      : present.findIndex((byte, at) => byte !== bytes[at]);
    if (differsAt < present.length) await file.truncate((this.size = this.length + differsAt));
    for (let at = differsAt; at < bytes.length;)
      at += (await file.write(bytes, at, bytes.length - at, this.length + at)).bytesWritten;
    this.length += bytes.length;
    this.size = Math.max(this.size, this.length);
  }

  private async countRowsAhead(file: FileHandle): Promise<number> {
    let [lines, isQuoted] = [0, false];
    for (let at = this.length; at < this.size; at += SCAN_BYTES) {
      for (const byte of await read(file, at, Math.min(SCAN_BYTES, this.size - at))) {
        if (byte === QUOTE && this.isCsv) isQuoted = !isQuoted;
        else if (byte === LINE_FEED && !isQuoted) lines++;
      }
    }
    return this.isCsv && this.length === 0 ? Math.max(0, lines - 1) : lines;
  }

  /** A write that its caller has given up on still ends before the file is opened again. */
  private inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const done = this.work.then(task);
    this.work = done.catch(() => undefined);
    return done;
  }
}

async function read(file: FileHandle, position: number, length: number): Promise<Buffer> {
  if (length <= 0) return Buffer.alloc(0);
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}
