import { messageOf, systemCodeOf } from "../errors.ts";

/** The disk failed, or what it holds is damaged or too new. The job stops rather than guess. */
export class StorageError extends Error {
  override readonly name = "StorageError";
}

/** Bytes that don't match their checksum. An older copy may still be whole. */
export class DamageError extends StorageError {
  constructor(path: string, detail: string) {
    super(`${path} is damaged: ${detail}`);
  }
}

/** Names the file and the cause of a failed system call. */
export function storageFailure(action: "read" | "write", path: string, error: unknown): StorageError {
  if (error instanceof StorageError) return error;
  const isFull = ["ENOSPC", "EDQUOT"].includes(systemCodeOf(error) ?? "");
  const cause = isFull ? "the disk is full. Make room, and start the job again" : messageOf(error);
  return new StorageError(`Can't ${action} ${path}: ${cause}`, { cause: error });
}

/** It throws no DamageError, since a damaged file may be passed over and deleted. */
export function checkVersion(what: string, found: unknown, known: number): void {
  if (typeof found !== "number" || !Number.isInteger(found) || found < 1)
    throw new StorageError(`${what} has no format version that Millrace knows (it has ${String(found)})`);
  if (found <= known) return;
  throw new StorageError(
    `${what} was written by a newer Millrace (format version ${found}; this one knows up to ${known}). Upgrade Millrace`,
  );
}
