import type { LogicalNode } from "@millrace/shared/cql";
import type { BoundQuery } from "./catalog.ts";
import { language } from "./language.ts";
import { settlingTime } from "./settling.ts";

/** The start of a query that runs from the job's first instant, whenever that turns out to be. */
export const JOB_START = -Infinity;

/** A subplan that runs once for all the queries that have it. */
export interface Vertex {
  readonly id: string;
  readonly node: LogicalNode;
  readonly signature: string;
  /** It knows nothing of the streams before this instant. */
  readonly startTime: number;
  /** From this instant on it would yield the same if it had started earlier. */
  readonly settlesAt: number;
  /** The node's inputs, then the streams that trigger it. */
  inputs: readonly Vertex[];
  /** The streams of a report's `runsOn`. Only their last timestamps matter. */
  clocks: readonly Vertex[];
}

/** The plans of all running queries as one graph. Subplans are shared if they are equal and started together. */
export class SharedPlan {
  readonly roots = new Map<BoundQuery, Vertex>();
  /** Queries that have been deregistered, and after how many rows each ends. */
  readonly leaving = new Map<BoundQuery, number>();
  private readonly startTimes = new WeakMap<BoundQuery, number>();
  private readonly byKey = new Map<string, Vertex>();
  private made = 0;
  private added = 0;

  constructor(queries: readonly BoundQuery[]) {
    for (const query of queries) this.add(query, JOB_START);
  }

  /** Each comes after those that it reads, and after all that started earlier. */
  get vertices(): Vertex[] {
    return [...this.byKey.values()];
  }

  /** Without those that are leaving. */
  get queries(): BoundQuery[] {
    return [...this.roots.keys()].filter((query) => !this.leaving.has(query));
  }

  startOf(query: BoundQuery): number {
    return this.startTimes.get(query) as number;
  }

  add(query: BoundQuery, startTime: number): void {
    this.added++;
    this.addOver(query, this.vertexOf(query.plan, startTime), startTime);
  }

  addOver(query: BoundQuery, root: Vertex, startTime: number): void {
    this.roots.set(query, root);
    this.startTimes.set(query, startTime);
  }

  /** Takes in a vertex of a stored plan. A later query shares it only once its own equal has settled. */
  adopt(stored: Omit<Vertex, "id" | "signature">): Vertex {
    const vertex = { ...stored, id: `query-${this.made++}`, signature: language().signatureOf(stored.node) };
    this.byKey.set(vertex.id, vertex);
    return vertex;
  }

  remove(query: BoundQuery): void {
    this.roots.delete(query);
    this.leaving.delete(query);
    this.prune();
  }

  /** Lets the readers of some vertices read older equals of them. */
  replace(twins: ReadonlyMap<Vertex, Vertex>): void {
    const swap = (vertex: Vertex): Vertex => twins.get(vertex) ?? vertex;
    for (const reader of this.byKey.values()) {
      reader.inputs = reader.inputs.map(swap);
      reader.clocks = reader.clocks.map(swap);
    }
    for (const [query, root] of this.roots) this.roots.set(query, swap(root));
    this.prune();
  }

  /** For each vertex, the queries that it works for. */
  users(): Map<Vertex, string[]> {
    const users = new Map(this.vertices.map((vertex): [Vertex, string[]] => [vertex, []]));
    for (const [{ name }, root] of this.roots) for (const vertex of below([root])) users.get(vertex)?.push(name);
    return users;
  }

  private vertexOf(node: LogicalNode, startTime: number): Vertex {
    const signature = language().signatureOf(node);
    // A late scan of a table emits the table's rows at once, so a query that is added after it would miss them.
    const isPrivate = startTime !== JOB_START && readsTable(node);
    const key = `${startTime} ${isPrivate ? this.added : 0} ${signature}`;
    const known = this.byKey.get(key);
    if (known) return known;
    const verticesOf = (nodes: readonly LogicalNode[]): Vertex[] => nodes.map((each) => this.vertexOf(each, startTime));
    const report = node.kind === "report" ? node : null;
    const triggers = report?.trigger?.kind === "arrivals" ? report.trigger.sources : [];
    const inputs = verticesOf([...language().inputsOf(node), ...triggers]);
    const clocks = verticesOf(report?.runsOn.map(({ stream }) => stream) ?? []);
    const settlesAt = settlingTime(node, Math.max(startTime, ...[...inputs, ...clocks].map((each) => each.settlesAt)));
    const vertex = { id: `query-${this.made++}`, node, signature, startTime, settlesAt, inputs, clocks };
    this.byKey.set(key, vertex);
    return vertex;
  }

  prune(): void {
    const used = below(this.roots.values());
    for (const [key, vertex] of this.byKey) if (!used.has(vertex)) this.byKey.delete(key);
  }
}

function readsTable(node: LogicalNode): boolean {
  return language()
    .nodesOf([node])
    .some(({ kind, yields }) => kind === "scan" && yields === "relation");
}

/** These vertices and all that they need. */
export function below(roots: Iterable<Vertex>): Set<Vertex> {
  const found = new Set(roots);
  // A Set's iterator also visits what is added on the way.
  for (const { inputs, clocks } of found) for (const vertex of [...inputs, ...clocks]) found.add(vertex);
  return found;
}
