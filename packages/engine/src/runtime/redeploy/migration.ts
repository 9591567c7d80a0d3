import type { StateChange, StateEffect, StateSubject } from "@millrace/shared";
import { nodePaths } from "../../plan/node-paths.ts";
import { isDeclaredTable, type PlanNode } from "../../plan/plan.ts";
import type { Saved } from "../../storage/saved.ts";
import type { LoadedJob } from "../load-job.ts";
import { Renames, type NameKind } from "./renames.ts";

/** A job's state: a snapshot's parts, and the entries that its channels have yet to give. Both are by name. */
export interface JobState {
  readonly parts: Map<string, Saved>;
  readonly pending: Map<string, Saved[]>;
}

/** One state on its way from one version of a job to the next. What no step touches stays as it is. */
export class Migration {
  readonly changes: StateChange[] = [];
  readonly renames: Renames;
  readonly state: JobState;
  /** Where the nodes of both versions are stored. */
  readonly paths: ReadonlyMap<PlanNode, string>;
  /** For each node that the old version had too. */
  readonly formerNodes = new Map<PlanNode, PlanNode>();
  /** The event time at which whatever is new begins. */
  readonly startsAt: number;

  constructor(
    readonly before: LoadedJob,
    readonly after: LoadedJob,
    readonly old: JobState,
  ) {
    this.renames = new Renames(before, after);
    this.state = { parts: new Map(old.parts), pending: new Map(old.pending) };
    this.startsAt = (this.oldPart<{ latest: number }>("clock")?.latest ?? -Infinity) + 1;
    const oldPaths = nodePaths(before.plan);
    this.paths = new Map([...oldPaths, ...nodePaths(after.plan)]);
    const byPath = new Map([...oldPaths].map(([node, path]) => [path, node]));
    for (const [node, path] of nodePaths(after.plan, (each) => this.formerNameOf(each) ?? "")) {
      const former = byPath.get(path);
      if (former) this.formerNodes.set(node, former);
    }
  }

  oldPart<State>(name: string): State | undefined {
    return this.old.parts.get(name) as State | undefined;
  }

  pathOf(node: PlanNode): string {
    return this.paths.get(node) as string;
  }

  /** Renames parts and channels all at once, so that names can be swapped. Those without a new name go. */
  move(names: readonly (readonly [from: string, to: string | null])[]): void {
    moveEntries(this.old.parts, this.state.parts, names);
    moveEntries(this.old.pending, this.state.pending, names);
  }

  note(subject: StateSubject, name: string, effect: StateEffect, detail = ""): void {
    this.changes.push({ subject, name, effect, detail });
  }

  /** Notes that something is in both versions. */
  noteKept(subject: StateSubject, name: string, formerName: string, detail = ""): void {
    if (name === formerName) this.note(subject, name, "kept", detail);
    else this.note(subject, name, "renamed", `from ${formerName}${detail && `, ${detail}`}`);
  }

  private formerNameOf(node: PlanNode): string | null {
    if (node.kind === "expired") return `${this.renames.formerName("table", node.table.name) ?? ""}.expired`;
    const kind = nameKindOf(node);
    return kind ? this.renames.formerName(kind, node.name) : node.name;
  }
}

function nameKindOf(node: PlanNode): NameKind | null {
  if (node.kind === "source") return isDeclaredTable(node) ? "table" : "stream";
  if (node.kind === "output") return "output";
  return ["transact", "invoke", "query"].includes(node.kind) ? "operator" : null;
}

function moveEntries<Value>(
  old: ReadonlyMap<string, Value>,
  moved: Map<string, Value>,
  names: readonly (readonly [string, string | null])[],
): void {
  for (const [from] of names) moved.delete(from);
  for (const [from, to] of names) if (to !== null && old.has(from)) moved.set(to, old.get(from) as Value);
}

/** Timestamps that are too small to be dates are most likely no dates. */
export function timeText(time: number): string {
  return time > 1e11 && time < 1e14 ? new Date(time).toISOString() : String(time);
}
