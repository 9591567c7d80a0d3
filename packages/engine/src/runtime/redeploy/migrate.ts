import { stateDiffOf, type StateChange, type StateDiff } from "@millrace/shared";
import { JobError, messageOf, UsageError } from "../../errors.ts";
import { loadJob, type LoadedJob } from "../load-job.ts";
import { migrateQueries } from "../queries/saving/migrate-queries.ts";
import { SOURCE_NUMBERS_PART, type SavedSourceNumbers } from "../wiring/source-numbers.ts";
import { isUnnamed } from "./edges.ts";
import { migrateOperators } from "./migrate-operators.ts";
import { migrateQueues } from "./migrate-queues.ts";
import { migrateStreams } from "./migrate-streams.ts";
import { migrateTables } from "./migrate-tables.ts";
import { Migration, type JobState } from "./migration.ts";
import { refuseRepartitioning } from "./refuse-repartitioning.ts";
import { declared } from "./renames.ts";
import type { Version } from "./version.ts";

export interface LoadedVersion extends Version {
  readonly job: LoadedJob;
}

export interface Migrated {
  readonly state: JobState;
  readonly diff: StateDiff;
}

/** Rewrites a state for another version of its job. It leaves the old state as it is, and shares what doesn't change. */
export function migrate(from: LoadedVersion, to: LoadedVersion, old: JobState, isDrained: boolean): Migrated {
  if ((from.compiled.scriptFile === undefined) !== (to.compiled.scriptFile === undefined))
    throw new UsageError("A job can't change between TypeScript and CQL and keep its state: use a new data directory");
  const migration = new Migration(from.job, to.job, old);
  const { state, renames, changes } = migration;
  refuseRepartitioning(migration);
  followRenames(migration);
  migrateTables(migration);
  migrateStreams(migration, isDrained);
  migrateOperators(migration);
  migrateQueues(migration, isDrained);
  const queryChanges = migrateQueries(state.parts, from.job, to.job, renames);
  return { state, diff: stateDiffOf([...changes, ...queryChanges, ...parameterChanges(from, to)]) };
}

export function loadDeployed(version: Version): LoadedVersion {
  try {
    return { ...version, job: loadJob(version.compiled, version.params) };
  } catch (error) {
    const message = `The version that wrote the data directory can no longer be built: ${messageOf(error)}`;
    throw new JobError([{ message, location: null }]);
  }
}

/** Moves the parts and channels that are stored under a user's name. */
function followRenames(migration: Migration): void {
  const { before, renames, formerNodes } = migration;
  const newPaths = new Map([...formerNodes].map(([node, old]) => [migration.pathOf(old), migration.pathOf(node)]));
  const newNames = new Map([...formerNodes].map(([node, old]) => [old, node.name]));
  const prefixed = (prefixes: string[], from: string, to: string | null): [string, string | null][] =>
    prefixes.map((prefix) => [prefix + from, to === null ? null : prefix + to]);
  const named = (kind: "table" | "operator", ...prefixes: string[]): [string, string | null][] =>
    declared(before, kind).flatMap(({ name }) => prefixed(prefixes, name, renames.newName(kind, name)));
  migration.move([
    ...before.plan.nodes.flatMap((node) => {
      const path = migration.pathOf(node);
      // An unnamed operator has no time of its own: it follows its queues.
      return prefixed(["", "port:"], path, isUnnamed(node) ? null : (newPaths.get(path) ?? null));
    }),
    // A declared table can take posts too.
    ...before.plan.nodes
      .filter(({ kind }) => kind === "source")
      .flatMap((old) => prefixed(["posts:"], old.name, newNames.get(old) ?? null)),
    ...named("table", "table:", "transactions:"),
    ...named("operator", "replies:"),
  ]);
  const numbers = migration.oldPart<SavedSourceNumbers>(SOURCE_NUMBERS_PART);
  const byPath = numbers?.byPath.flatMap(([path, number]) =>
    newPaths.has(path) ? [[newPaths.get(path), number]] : [],
  );
  if (numbers) migration.state.parts.set(SOURCE_NUMBERS_PART, { ...numbers, byPath });
}

/** Their values are left out, since one may be a secret. */
function parameterChanges(from: Version, to: Version): StateChange[] {
  const names = new Set([...Object.keys(from.params), ...Object.keys(to.params)]);
  return [...names]
    .filter((name) => from.params[name] !== to.params[name])
    .map((name) => ({
      subject: "parameter",
      name,
      effect: "changed",
      detail: Object.hasOwn(to.params, name) ? "" : "it is no longer set",
    }));
}
