import type { Saved } from "../../storage/saved.ts";
import type { Channel, Durability } from "./durability.ts";

/** A run without a data directory: nothing is kept, and an entry can be taken at once. */
export const VOLATILE: Durability = {
  isDurable: false,
  keep: () => false,
  channel<Entry extends Saved>(): Channel<Entry> {
    let entries: Entry[] = [];
    let taken = 0;
    return {
      isReplaying: false,
      get length() {
        return entries.length - taken;
      },
      append: (entry) => void entries.push(entry),
      take() {
        if (taken === entries.length) return undefined;
        const entry = entries[taken++];
        if (2 * taken >= entries.length) [entries, taken] = [entries.slice(taken), 0];
        return entry;
      },
    };
  },
};
