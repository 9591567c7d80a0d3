import { basename } from "node:path";
import type { DecodedChunk, Target } from "../../formats/request.ts";
import type { Conventions } from "../../formats/values/convention.ts";
import { FollowedFile, startOfFile, type FilePosition } from "./followed-file.ts";
import { COMPRESSED, entryOf, fingerprintAt, openIfThere, type FolderEntry } from "./rotated-files.ts";
import { asFinished, findFile, finishedAtStart, unreadFiles, type Finished } from "./rotation.ts";

/** Stored. `inode` is empty between two files. */
export type ChainPosition = { inode: string; position: FilePosition; finished: Finished };

export async function startOfChain(path: string): Promise<ChainPosition> {
  return { inode: "", position: startOfFile(null), finished: await finishedAtStart(path) };
}

/** Goes through the files of a rotation in turn: the one that was being read, those rotated since, the current one. */
export class FileChain {
  private file: FollowedFile | null = null;

  constructor(
    private readonly path: string,
    readonly at: ChainPosition,
    private readonly target: Target,
    private readonly conventions: Conventions,
    private readonly lose: (line: number, cause: string) => void,
  ) {}

  /** The file to read now. Null if there is none yet. */
  async current(): Promise<FollowedFile | null> {
    if (this.file) return this.file;
    for (const entry of await unreadFiles(this.path, this.at.finished)) {
      if (!COMPRESSED.test(entry.path)) return this.open(entry.path);
      this.lose(1, `${basename(entry.path)} was compressed before its records were read`);
      this.at.finished = await asFinished(this.path, entry);
    }
    return this.open(this.path);
  }

  /** Opens the file that has the position, and says whether there is one. One that was read to its end may be gone. */
  async reopen(wasCaughtUp: boolean): Promise<boolean> {
    const { path, at } = this;
    await this.close();
    if (at.position.offset > 0) {
      const found = await findFile(path, at.inode, at.position);
      if (found) return (await this.open(found.path)) !== null || this.reopen(wasCaughtUp);
      const { lines } = at.position;
      const cause = `the file that was read up to line ${lines} has been truncated, compressed or removed, and may have had more records`;
      if (!wasCaughtUp) this.lose(lines + 1, cause);
      const next = (await unreadFiles(path, at.finished)).at(0);
      at.finished = next && COMPRESSED.test(next.path) ? await asFinished(path, next) : await finishedAtStart(path);
    }
    await this.forget();
    return false;
  }

  /** Whether anything has been written to a file that came after this one. */
  async hasSuccessor(entry: FolderEntry): Promise<boolean> {
    const current = await entryOf(this.path);
    if (current?.inode === entry.inode) return false;
    if (current && current.sizeBytes > 0) return true;
    return (await unreadFiles(this.path, await asFinished(this.path, entry))).length > 0;
  }

  /** For a file that has ended. Gives its last record, if that has no line break. */
  async leave(file: FollowedFile, entry: FolderEntry): Promise<DecodedChunk | null> {
    const { offset, fingerprint } = this.at.position;
    const [finished, current] = [await asFinished(this.path, entry), await entryOf(this.path)];
    // An editor saves a file by putting a longer copy in its place.
    if (finished.name === null && offset > 0 && current && (await fingerprintAt(current, offset)) === fingerprint) {
      await this.reopen(true);
      return null;
    }
    this.at.finished = finished;
    await this.forget();
    return file.finish();
  }

  /** Until a record has been read from a file, its truncation leaves no trace in it. So it is looked for anew. */
  async lookAgainIfUnread(entry: FolderEntry): Promise<void> {
    if (this.at.position.offset === 0 && (await entryOf(this.path))?.inode === entry.inode) await this.forget();
  }

  async close(): Promise<void> {
    const { file } = this;
    this.file = null;
    await file?.handle.close();
  }

  private async open(path: string): Promise<FollowedFile | null> {
    const handle = await openIfThere(path);
    if (handle === null) return null;
    this.file = new FollowedFile(handle, this.at.position, this.target, this.conventions);
    this.at.inode = ((await entryOf(path, handle)) as FolderEntry).inode;
    return this.file;
  }

  private async forget(): Promise<void> {
    await this.close();
    Object.assign(this.at, { inode: "", position: startOfFile(this.at.position.format) });
  }
}
