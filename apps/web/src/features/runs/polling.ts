/** How often what the subscription doesn't carry is asked for while a run is under way. */
export const POLL_INTERVAL_MS = 1000;

/** A page of a table or a relation costs a running job a pass over all its rows, so a larger one isn't read that often. */
export const MAX_FOLLOWED_ROWS = 50_000;
