import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "../../errors.ts";
import type { Bookmark, Received, Source } from "../connector.ts";
import { untilAborted } from "./waiting.ts";

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 5000;

/** Something that a person must mend: a refused login, a missing topic, a certificate that isn't trusted. */
export class SetupError extends Error {
  override readonly name = "SetupError";
}

/** One connection's worth of reading. */
export interface Session {
  /** Goes on until the connection fails. An InputError stops the job; after any other there is a new session. */
  read(): AsyncIterable<Received>;
  /** May be called while `read` waits. */
  close(): Promise<void>;
}

/** Keeps a source's position from one session to the next. */
export interface SessionMaker {
  /** Logged before the first session, which waits until it is durable. */
  readonly firstBookmark?: Bookmark;
  connect(): Promise<Session>;
}

export interface SourceNames {
  readonly label: string;
  readonly identity: string;
}

/** Opens sessions until it is closed. While there is none it reports a backlog, so that the outage makes nothing late. */
export class ReconnectingSource implements Source {
  readonly label: string;
  readonly identity: string;
  private readonly stopper = new AbortController();
  private session: Session | null = null;

  constructor(
    { label, identity }: SourceNames,
    private readonly none: Received["rows"],
    private readonly start: (after: Bookmark | undefined) => Promise<SessionMaker>,
  ) {
    this.label = label;
    this.identity = identity;
  }

  async *read(after: Bookmark | undefined): AsyncGenerator<Received> {
    const { signal } = this.stopper;
    const waiting = { rows: this.none, backlog: 1 };
    try {
      yield waiting;
      const maker = await this.start(after);
      if (maker.firstBookmark !== undefined) {
        let acknowledge = (): void => {};
        const isDurable = new Promise<void>((resolve) => (acknowledge = resolve));
        yield { ...waiting, bookmark: maker.firstBookmark, acknowledge };
        await untilAborted(isDurable, signal);
      }
      let hasWorked = after !== undefined;
      for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
        try {
          for await (const received of this.readSession(maker)) {
            [hasWorked, pauseMs] = [true, FIRST_PAUSE_MS];
            yield received;
          }
        } catch (error) {
          if (signal.aborted || error instanceof InputError) throw error;
          if (error instanceof SetupError && !hasWorked) throw new InputError(`${this.label}: ${error.message}`);
          await this.endSession();
          yield { ...waiting, trouble: messageOf(error) };
        }
        await this.endSession();
        await sleep(pauseMs, undefined, { signal });
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      await this.endSession();
    }
  }

  close(): Promise<void> {
    this.stopper.abort();
    return this.endSession();
  }

  private async *readSession(maker: SessionMaker): AsyncGenerator<Received> {
    const { signal } = this.stopper;
    signal.throwIfAborted();
    const connecting = maker.connect().then(async (session) => {
      this.session = session;
      if (signal.aborted) await this.endSession();
      return session;
    });
    const reading = (await untilAborted(connecting, signal)).read()[Symbol.asyncIterator]();
    for (;;) {
      signal.throwIfAborted();
      const next = await untilAborted(reading.next(), signal);
      if (next.done) return;
      yield next.value;
    }
  }

  private async endSession(): Promise<void> {
    const { session } = this;
    this.session = null;
    // A connection that can't be closed in good order is gone all the same.
    await session?.close().catch(() => {});
  }
}
