import type { Job } from "millrace/router";

const SAVE_DELAY_MS = 700;

export interface DraftState {
  source: string;
  status: "saved" | "unsaved" | "failed";
  /** Why the last save failed. */
  error: Error | null;
}

type Saved = Pick<Job, "source" | "version">;

/** One job's text as it is edited. It saves itself, one save at a time, each naming the version that it replaces. */
export class Draft {
  #saved: Saved;
  #state: DraftState;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  readonly #store: (edit: Saved) => Promise<Saved>;
  readonly #listeners = new Set<() => void>();

  constructor(saved: Saved, store: (edit: Saved) => Promise<Saved>) {
    this.#saved = saved;
    this.#store = store;
    this.#state = { source: saved.source, status: "saved", error: null };
  }

  readonly getState = (): DraftState => this.#state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  edit(source: string): void {
    if (source === this.#state.source) return;
    this.#update({ source, status: this.#state.status === "failed" ? "failed" : "unsaved" });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.save(), SAVE_DELAY_MS);
  }

  /** Resolves with why the text is still not saved, or with null. */
  save(): Promise<Error | null> {
    clearTimeout(this.#timer);
    const saving = this.#queue.then(() => this.#saveNow());
    this.#queue = saving;
    return saving;
  }

  /** Takes in a version that was saved elsewhere, unless that would lose an edit. */
  receive(saved: Saved): void {
    if (saved.version > this.#saved.version && this.#state.status === "saved") this.discardFor(saved);
  }

  /** Settles a conflict in favour of the other version. */
  discardFor(saved: Saved): void {
    this.#saved = saved;
    this.#update({ source: saved.source, status: "saved", error: null });
  }

  /** Settles a conflict in favour of this text. */
  overwrite(saved: Saved): Promise<Error | null> {
    this.#saved = saved;
    return this.save();
  }

  async #saveNow(): Promise<Error | null> {
    const { source } = this.#state;
    try {
      if (source !== this.#saved.source) this.#saved = await this.#store({ source, version: this.#saved.version });
      this.#update({ status: this.#state.source === source ? "saved" : "unsaved", error: null });
    } catch (error) {
      this.#update({ status: "failed", error: error as Error });
    }
    return this.#state.error;
  }

  #update(change: Partial<DraftState>): void {
    this.#state = { ...this.#state, ...change };
    for (const listener of this.#listeners) listener();
  }
}
