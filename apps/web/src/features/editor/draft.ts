import type { Job } from "millrace/router";

const SAVE_DELAY_MS = 700;
const RETRY_MS = 3000;

export interface DraftState {
  source: string;
  status: "saved" | "unsaved" | "failed";
  /** Why the last save failed. */
  error: Error | null;
}

export type Saved = Pick<Job, "source" | "revision">;

/** Text that the server may not have, with the revision that it was made from. */
export interface Unsaved extends Saved {
  /** The text of a save whose answer never came. */
  sent: string | null;
}

export interface DraftStores {
  save(edit: Saved): Promise<Saved>;
  /** Whether the server answered a failed save. One that it didn't is tried again. */
  isRefusal(error: unknown): boolean;
  /** Holds on to unsaved text across a reload. Null once there is none. */
  stash(unsaved: Unsaved | null): void;
}

/** One job's text as it is edited. It saves itself, one save at a time, each naming the revision that it replaces. */
export class Draft {
  /** What the text was made from. */
  #base: Saved;
  /** The newest that the server is known to hold. */
  #latest: Saved;
  #sent: string | null = null;
  #state: DraftState;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  readonly #stores: DraftStores;
  readonly #listeners = new Set<() => void>();

  constructor(saved: Saved, stores: DraftStores, recovered: Unsaved | null = null) {
    this.#base = this.#latest = saved;
    this.#stores = stores;
    this.#state = { source: saved.source, status: "saved", error: null };
    if (!recovered) return;
    if (recovered.source !== saved.source) {
      this.#base = { source: saved.source, revision: recovered.revision };
      this.#sent = recovered.sent;
      this.edit(recovered.source);
    } else stores.stash(null);
  }

  readonly getState = (): DraftState => this.#state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  edit(source: string): void {
    if (source === this.#state.source) return;
    this.#update({ source, status: this.#state.status === "failed" ? "failed" : "unsaved" });
    this.#saveAfter(SAVE_DELAY_MS);
  }

  /** Resolves with why the text is still not saved, or with null. */
  save(): Promise<Error | null> {
    clearTimeout(this.#timer);
    const saving = this.#queue.then(() => this.#saveNow());
    this.#queue = saving;
    return saving;
  }

  /** Takes in what was saved elsewhere, unless that would lose an edit. */
  receive(saved: Saved): void {
    if (saved.revision > this.#latest.revision) this.#latest = saved;
    if (this.#latest.revision > this.#base.revision && this.#state.status === "saved") this.discardFor(this.#latest);
  }

  /** Settles a conflict in favour of the other text. */
  discardFor(saved: Saved): void {
    this.#base = saved;
    this.#sent = null;
    this.#update({ source: saved.source, status: "saved", error: null });
  }

  /** Settles a conflict in favour of this text. */
  overwrite(saved: Saved): Promise<Error | null> {
    this.#base = saved;
    return this.save();
  }

  #saveAfter(delayMs: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.save(), delayMs);
  }

  async #saveNow(): Promise<Error | null> {
    const { source } = this.#state;
    // A save that arrived though its answer didn't is no conflict.
    if (this.#latest.source === this.#sent && this.#latest.revision > this.#base.revision) this.#base = this.#latest;
    try {
      if (source !== this.#base.source || this.#sent !== null) {
        this.#sent ??= source;
        this.#update({});
        this.#base = await this.#stores.save({ source, revision: this.#base.revision });
        this.#sent = null;
      }
      this.#update({ status: this.#state.source === source ? "saved" : "unsaved", error: null });
      this.receive(this.#base);
    } catch (error) {
      this.#update({ status: "failed", error: error as Error });
      if (!this.#stores.isRefusal(error)) this.#saveAfter(RETRY_MS);
    }
    return this.#state.error;
  }

  #update(change: Partial<DraftState>): void {
    const { source, status } = (this.#state = { ...this.#state, ...change });
    this.#stores.stash(status === "saved" ? null : { source, revision: this.#base.revision, sent: this.#sent });
    for (const listener of this.#listeners) listener();
  }
}
