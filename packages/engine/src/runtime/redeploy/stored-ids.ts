import type { LoadedJob } from "../load-job.ts";
import { declared, Renames } from "./renames.ts";

type Ids = readonly (readonly [name: string, id: string])[];

/** The names by which the world outside knows a job's parts. Each is the part's own name unless it is listed. */
export interface StoredIds {
  readonly outputs: Ids;
  /** Of invoke operators. They open the ids of calls. */
  readonly callers: Ids;
  /** Those of removed invoke operators. A new one numbers its calls from 0, so it mustn't get one of these. */
  readonly formerCallers: readonly string[];
}

export const OWN_NAMES: StoredIds = { outputs: [], callers: [], formerCallers: [] };

export function idIn(ids: Ids, name: string): string {
  return ids.find(([own]) => own === name)?.[1] ?? name;
}

/** What is renamed keeps its id. */
export function followIds(old: StoredIds, before: LoadedJob, after: LoadedJob): StoredIds {
  const renames = new Renames(before, after);
  const [oldCallers, names] = [before, after].map(({ plan }) =>
    plan.nodes.filter(({ kind }) => kind === "invoke").map(({ name }) => name),
  );
  const used = [...old.formerCallers, ...oldCallers.map((name) => idIn(old.callers, name))];
  const formerCaller = (name: string): string | null =>
    oldCallers.find((former) => former === renames.formerName("operator", name)) ?? null;
  const callers = assignIds(names, formerCaller, old.callers, used);
  const outputs = declared(after, "output").map(({ name }) => name);
  return {
    outputs: assignIds(outputs, (name) => renames.formerName("output", name), old.outputs, []),
    callers,
    formerCallers: used.filter((id) => !names.some((name) => idIn(callers, name) === id)),
  };
}

function assignIds(names: string[], formerName: (name: string) => string | null, old: Ids, barred: string[]): Ids {
  const ids = new Map<string, string>();
  for (const name of names) {
    const former = formerName(name);
    if (former !== null) ids.set(name, idIn(old, former));
  }
  for (const name of names.filter((each) => !ids.has(each))) {
    let id = name;
    for (let use = 2; [...barred, ...ids.values()].includes(id); use++) id = `${name}#${use}`;
    ids.set(name, id);
  }
  return [...ids].filter(([name, id]) => name !== id);
}
