import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { RejectedRecord, SourceSpecOf } from "@millrace/shared";
import { rowsOf } from "../../columns/rows.ts";
import { systemCodeOf } from "../../errors.ts";
import { streamTarget, type DecodedChunk, type Target } from "../../formats/request.ts";
import { Conventions, type Tally } from "../../formats/values/convention.ts";
import { reportLoss } from "../brokers/lost-records.ts";
import { SetupError, type Session, type SessionMaker } from "../brokers/reconnecting-source.ts";
import type { Bookmark, Received } from "../connector.ts";
import type { SourceRequest } from "../create-source.ts";
import { FileChain, startOfChain, type ChainPosition } from "./file-chain.ts";
import { entryOf, type FolderEntry } from "./rotated-files.ts";

/** Polling works on every file system, and a watcher doesn't. */
const POLL_MS = 25;
/** How long a file that was renamed must be unchanged, once there is a new one, before it counts as ended. */
const SETTLE_MS = 500;

/** Stored. `votes` are what the records have shown of their numbers and dates. */
type FollowBookmark = { at: ChainPosition; votes: [string, Tally][] };

export class FollowSource implements SessionMaker {
  private readonly target: Target;
  private readonly conventions: Conventions;
  private readonly losses: RejectedRecord[] = [];
  private at: ChainPosition | undefined;
  private told = "";

  constructor(
    private readonly spec: SourceSpecOf<"follow">,
    private readonly request: SourceRequest,
    after: Bookmark | undefined,
  ) {
    this.target = streamTarget(request);
    this.conventions = new Conventions(this.target.options);
    const stored = structuredClone(after) as FollowBookmark | undefined;
    this.conventions.add(new Map(stored?.votes));
    this.at = stored?.at;
  }

  async connect(): Promise<Session> {
    const { path, whenLost } = this.spec;
    if (!existsSync(dirname(path))) throw new SetupError(`there is no folder ${dirname(path)}`);
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw new SetupError("it is no regular file");
    this.at ??= await startOfChain(path);
    this.told = "";
    const chain = new FileChain(path, this.at, this.target, this.conventions, (line, cause) => {
      this.losses.push(reportLoss(this.request, whenLost, line, cause));
    });
    const stopper = new AbortController();
    const close = (): Promise<void> => {
      stopper.abort();
      return chain.close();
    };
    return { read: () => this.read(chain, stopper.signal), close };
  }

  private async *read(chain: FileChain, signal: AbortSignal): AsyncGenerator<Received> {
    try {
      await chain.reopen(false);
      for (let quietSinceMs = Infinity, wasCaughtUp = false; ; signal.throwIfAborted()) {
        const file = await chain.current();
        if (file === null) {
          yield* this.tell(null, 0, chain.at.position.format ? undefined : "the file isn't there yet");
          await sleep(POLL_MS, undefined, { signal });
          continue;
        }
        const piece = await file.read();
        if (piece === "truncated") {
          yield* this.tell((await chain.reopen(wasCaughtUp)) ? null : file.finish(), 1);
          continue;
        }
        const entry = (await entryOf(this.spec.path, file.handle)) as FolderEntry;
        const hasSuccessor = await chain.hasSuccessor(entry);
        const backlog = file.linesLeft(entry.sizeBytes);
        wasCaughtUp = backlog === 0;
        const mayHaveEnded = piece === "end" && hasSuccessor && wasCaughtUp;
        quietSinceMs = mayHaveEnded ? Math.min(quietSinceMs, Date.now(), entry.modifiedMs) : Infinity;
        // It may have grown between the look at its size and that at its successor.
        if (Date.now() - quietSinceMs >= SETTLE_MS && (await file.endsHere())) {
          quietSinceMs = Infinity;
          yield* this.tell(await chain.leave(file, entry), 1);
          continue;
        }
        chain.at.position = file.position;
        yield* this.tell(typeof piece === "string" ? null : piece, Math.max(backlog, Number(hasSuccessor)));
        if (piece !== "end") continue;
        await sleep(POLL_MS, undefined, { signal });
        await chain.lookAgainIfUnread(entry);
      }
    } catch (error) {
      throw systemCodeOf(error) === "EACCES" ? new SetupError((error as Error).message) : error;
    } finally {
      await chain.close();
    }
  }

  /** Yields only what is news. */
  private *tell(chunk: DecodedChunk | null, backlog: number, trouble?: string): Generator<Received> {
    const news = JSON.stringify([this.at?.position, this.at?.finished, backlog, trouble]);
    if (chunk === null && this.losses.length === 0 && news === this.told) return;
    this.told = news;
    const votes = [...this.conventions.tallies].filter(([, { votes }]) => votes.some((count) => count > 0));
    const bookmark = structuredClone({ at: this.at, votes }) as unknown as Bookmark;
    const { rows = rowsOf(this.target.fields, []), lines, rejected = [] } = chunk ?? {};
    yield { rows, lines, rejected: [...rejected, ...this.losses.splice(0)], bookmark, backlog, trouble };
  }
}
