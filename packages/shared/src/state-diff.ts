/** `events` are those that wait in a queue, and `operator` is a transact or invoke operator. */
export type StateSubject = "table" | "column" | "stream" | "events" | "operator" | "query" | "output" | "parameter";

/** `reset` starts afresh and loses no data. `dropped` loses data and needs confirmation. `refused` can't be deployed. */
export type StateEffect =
  "kept" | "added" | "renamed" | "converted" | "changed" | "reset" | "removed" | "dropped" | "refused";

export interface StateChange {
  subject: StateSubject;
  /** As the new code calls it, if it still has it. A column is `table.column`. */
  name: string;
  effect: StateEffect;
  /** Such as `from int to bigint` or `1,204 rows`. For a refusal, the cause and what to do. It may be empty. */
  detail: string;
}

/** What deploying edited code, or other parameters, does to a job's state. */
export interface StateDiff {
  /** The code and parameters are those that the state has, or there is no state yet. Then there are no changes. */
  isSameCode: boolean;
  changes: StateChange[];
  dropsData: boolean;
  isRefused: boolean;
}

export function stateDiffOf(changes: StateChange[]): StateDiff {
  const has = (wanted: StateEffect): boolean => changes.some(({ effect }) => effect === wanted);
  return { isSameCode: false, changes, dropsData: has("dropped"), isRefused: has("refused") };
}

export function formatStateChange({ subject, name, detail }: StateChange): string {
  return `${subject} ${name}${detail === "" ? "" : `: ${detail}`}`;
}

/** A line for each change. */
export function formatStateDiff({ isSameCode, changes }: StateDiff): string {
  if (isSameCode) return "The code and its parameters are unchanged.";
  if (changes.length === 0) return "The job holds no state that the change touches.";
  const width = Math.max(...changes.map(({ effect }) => effect.length));
  return changes.map((change) => `${change.effect.padEnd(width)}  ${formatStateChange(change)}`).join("\n");
}
