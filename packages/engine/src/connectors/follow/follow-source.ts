import { existsSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { RejectedRecord, SourceSpecOf } from "@millrace/shared";
import { rowsOf } from "../../columns/rows.ts";
import { streamTarget, type DecodedChunk, type Target } from "../../formats/request.ts";
import { Conventions, type Tally } from "../../formats/values/convention.ts";
import { reportLoss } from "../brokers/lost-records.ts";
import { SetupError, type Session, type SessionMaker } from "../brokers/reconnecting-source.ts";
import type { Bookmark, Received } from "../connector.ts";
import type { SourceRequest } from "../create-source.ts";
import { FollowedFile, startOfFile, type FilePosition } from "./followed-file.ts";
import { COMPRESSED, entryOf, fingerprintAt, openIfThere, type FolderEntry } from "./rotated-files.ts";
import { asFinished, findFile, finishedAtStart, unreadFiles, type Finished } from "./rotation.ts";

/** Polling works on every file system, and a watcher doesn't. */
const POLL_MS = 25;
/** How long a file that was renamed must stay unchanged, once there is a new one, before it counts as ended. */
const SETTLE_MS = 500;

/** Stored. `inode` is empty between two files. */
type FollowBookmark = { inode: string; position: FilePosition; finished: Finished; votes: [string, Tally][] };

/** Reads each file of a rotation to its end, in turn: the one it was in, those rotated since, then the current one. */
export class FollowSource implements SessionMaker {
  private readonly target: Target;
  private readonly conventions: Conventions;
  private state: Omit<FollowBookmark, "votes"> | undefined;
  private file: FollowedFile | null = null;
  private losses: RejectedRecord[] = [];
  private told = "";

  constructor(
    private readonly spec: SourceSpecOf<"follow">,
    private readonly request: SourceRequest,
    after: Bookmark | undefined,
  ) {
    this.target = streamTarget(request);
    this.conventions = new Conventions(this.target.options);
    const stored = after as FollowBookmark | undefined;
    // What the file has shown of its numbers and dates holds after a restart too.
    this.conventions.add(new Map(stored?.votes));
    this.state = stored;
  }

  async connect(): Promise<Session> {
    const { path } = this.spec;
    if (!existsSync(dirname(path))) throw new SetupError(`there is no folder ${dirname(path)}`);
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw new SetupError("it is no regular file");
    this.state ??= { inode: "", position: startOfFile(null), finished: await finishedAtStart(path) };
    const stopper = new AbortController();
    const close = (): Promise<void> => {
      stopper.abort();
      return this.closeFile();
    };
    return { read: () => this.read(this.state as FollowBookmark, stopper.signal), close };
  }

  private async *read(state: FollowBookmark, signal: AbortSignal): AsyncGenerator<Received> {
    this.told = "";
    try {
      if (state.inode !== "") await this.reopen(state, false);
      for (let endedAtMs = Infinity, wasCaughtUp = false; ; signal.throwIfAborted()) {
        const file = this.file ?? (await this.openNext(state));
        if (file === null) {
          yield* this.tell(state, null, 0, state.position.format ? undefined : "the file isn't there yet");
          await sleep(POLL_MS, undefined, { signal });
          continue;
        }
        const piece = await file.read();
        const entry = (await entryOf(this.spec.path, file.handle)) as FolderEntry;
        if (piece === "truncated") {
          const last = (await this.reopen(state, wasCaughtUp)) ? null : file.finish();
          yield* this.tell(state, last, 1);
          continue;
        }
        const current = await entryOf(this.spec.path);
        const isRotated = current?.inode !== entry.inode;
        const hasMore = isRotated && current !== null && (current.sizeBytes > 0 || (await this.hasUnread(entry)));
        const { offset, lines } = file.position;
        const backlog = Math.ceil(((entry.sizeBytes - file.readBytes) * Math.max(1, lines)) / Math.max(1, offset));
        wasCaughtUp = backlog <= 0;
        if (piece !== "end" || !hasMore) endedAtMs = Infinity;
        else endedAtMs = Math.min(endedAtMs, Date.now(), entry.modifiedMs);
        if (wasCaughtUp && Date.now() - endedAtMs >= SETTLE_MS) {
          endedAtMs = Infinity;
          yield* this.tell(state, await this.leave(state, file, entry), 1);
          continue;
        }
        state.position = file.position;
        yield* this.tell(state, typeof piece === "string" ? null : piece, Math.max(backlog, Number(hasMore)));
        if (piece !== "end") continue;
        await sleep(POLL_MS, undefined, { signal });
        // With nothing read, a truncation would leave no trace in the file itself.
        if (offset === 0 && !isRotated) await this.forget(state);
      }
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code === "EACCES" ? new SetupError((error as Error).message) : error;
    } finally {
      await this.closeFile();
    }
  }

  /** Opens the file that has the position, and says whether there is one. A file that was read to its end may be gone. */
  private async reopen(state: FollowBookmark, wasCaughtUp: boolean): Promise<boolean> {
    const { position } = state;
    await this.closeFile();
    const found = position.offset === 0 ? null : await findFile(this.spec.path, state.inode, position);
    if (found) return (await this.open(state, found.path)) !== null || this.reopen(state, wasCaughtUp);
    if (position.offset > 0 && !wasCaughtUp)
      this.lose(
        position.lines + 1,
        `the file that was read up to line ${position.lines} has been truncated, compressed or removed, and may have had more records`,
      );
    if (position.offset > 0) state.finished = await finishedAtStart(this.spec.path);
    await this.forget(state);
    return false;
  }

  private async openNext(state: FollowBookmark): Promise<FollowedFile | null> {
    for (const entry of await unreadFiles(this.spec.path, state.finished)) {
      if (!COMPRESSED.test(entry.path)) return this.open(state, entry.path);
      this.lose(1, `${basename(entry.path)} was compressed before its records were read`);
      state.finished = await asFinished(this.spec.path, entry);
    }
    return this.open(state, this.spec.path);
  }

  private async open(state: FollowBookmark, path: string): Promise<FollowedFile | null> {
    const handle = await openIfThere(path);
    if (handle === null) return null;
    this.file = new FollowedFile(handle, state.position, this.target, this.conventions);
    state.inode = ((await entryOf(path, handle)) as FolderEntry).inode;
    return this.file;
  }

  private async hasUnread(entry: FolderEntry): Promise<boolean> {
    return (await unreadFiles(this.spec.path, await asFinished(this.spec.path, entry))).length > 0;
  }

  private async leave(state: FollowBookmark, file: FollowedFile, entry: FolderEntry): Promise<DecodedChunk | null> {
    const { path } = this.spec;
    const { offset, fingerprint } = state.position;
    const [finished, current] = [await asFinished(path, entry), await entryOf(path)];
    // An editor saves a file by putting a longer copy in its place.
    if (finished.name === null && offset > 0 && current && (await fingerprintAt(current, offset)) === fingerprint) {
      await this.reopen(state, true);
      return null;
    }
    state.finished = finished;
    await this.forget(state);
    return file.finish();
  }

  private async forget(state: FollowBookmark): Promise<void> {
    await this.closeFile();
    Object.assign(state, { inode: "", position: startOfFile(state.position.format) });
  }

  private lose(line: number, cause: string): void {
    this.losses.push(reportLoss(this.request, this.spec.whenLost, line, cause));
  }

  private *tell(
    state: FollowBookmark,
    chunk: DecodedChunk | null,
    backlog: number,
    trouble?: string,
  ): Generator<Received> {
    const news = JSON.stringify([state.position, state.finished, backlog, trouble]);
    if (chunk === null && this.losses.length === 0 && news === this.told) return;
    this.told = news;
    const votes = [...this.conventions.tallies].filter(([, { votes }]) => votes.some((count) => count > 0));
    const bookmark = structuredClone({ ...state, votes }) as unknown as Bookmark;
    const { rows = rowsOf(this.target.fields, []), lines, rejected = [] } = chunk ?? {};
    yield { rows, lines, rejected: [...rejected, ...this.losses.splice(0)], bookmark, backlog, trouble };
  }

  private async closeFile(): Promise<void> {
    const { file } = this;
    this.file = null;
    await file?.handle.close();
  }
}
