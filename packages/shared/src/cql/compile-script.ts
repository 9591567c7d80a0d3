import { namesOf, project, scan, valuesOf } from "./algebra/nodes.ts";
import { bindQuery } from "./binding/bind-query.ts";
import { bindSource } from "./binding/bind-source.ts";
import { renamed } from "./binding/bind-table.ts";
import { Catalog, type Named } from "./binding/catalog.ts";
import type { Context } from "./binding/context.ts";
import { numberRepeats, refuseUnknown, sameName } from "./binding/names.ts";
import { asSource, withDefaultReport } from "./binding/reports.ts";
import { CqlError } from "./error.ts";
import type { LogicalNode } from "./plan.ts";
import { refuse } from "./refusal.ts";
import type { DeclaredSource, NamedQuery, Scope, Script } from "./script.ts";
import { splitStatements } from "./syntax/parse.ts";
import type { Name, Statement } from "./syntax/tree.ts";
import type { CqlDiagnostic, Span } from "./types.ts";

/** A statement reads what an earlier one failed to declare. That fault is already reported. */
class EarlierFault extends Error {}

function withUniqueNames(plan: LogicalNode): LogicalNode {
  const names = numberRepeats(namesOf(plan));
  return names.every((name, index) => name === plan.columns[index].name) ? plan : project(plan, valuesOf(plan), names);
}

class Compilation implements Script {
  readonly sources: DeclaredSource[] = [];
  readonly views: NamedQuery[] = [];
  readonly queries: NamedQuery[] = [];
  readonly errors: CqlDiagnostic[] = [];
  readonly failed: string[] = [];
  private readonly known = new Catalog();
  private readonly context: Context = { level: 0, find: (name) => this.find(name), outer: () => null, bindQuery };
  private bareQueries = 0;

  /** `reserved` is what the text declares, which a bare query must not be called. */
  constructor(
    scope: Scope,
    private readonly reserved: readonly string[],
  ) {
    for (const view of scope.views) this.known.add(view);
    for (const source of scope.sources) this.known.add({ name: source.name, plan: scan(source) });
  }

  add(statement: Statement): void {
    const { at } = statement;
    if (statement.kind === "source") {
      this.checkFree(statement.name);
      const source = bindSource(statement);
      this.sources.push(source);
      this.known.add({ name: source.name, plan: scan(source) });
      return;
    }
    const view =
      statement.kind === "bare" ? { name: this.nextName(at), columns: null, query: statement.query } : statement.view;
    this.checkFree(view.name);
    const body = withUniqueNames(renamed(bindQuery(view.query, this.context), view));
    const named = {
      name: view.name.text,
      ...(statement.kind === "query" && statement.renamedFrom && { renamedFrom: statement.renamedFrom.text }),
      plan: (statement.kind === "view" ? asSource : withDefaultReport)(body, view.query.at),
      at,
    };
    this.views.push(named);
    this.known.add(named);
    if (statement.kind !== "view") this.queries.push(named);
  }

  private nextName(at: Span): Name {
    const isTaken = (name: string): boolean =>
      this.known.has(name) || this.reserved.some((other) => sameName(other, name));
    while (isTaken(`query${this.bareQueries + 1}`)) this.bareQueries++;
    return { text: `query${++this.bareQueries}`, isQuoted: false, at };
  }

  private checkFree({ text, at }: Name): void {
    if (this.known.has(text)) refuse(`The name ${text} is already taken`, at, "Choose another name.");
  }

  private find(name: Name): Named {
    const found = this.known.find(name);
    if (found) return found;
    if (this.failed.some((other) => sameName(other, name.text))) throw new EarlierFault();
    const hint = this.reserved.some((other) => sameName(other, name.text))
      ? "Declare it before the statement that reads it."
      : null;
    return refuseUnknown("stream, table or view", name, this.known.names(), hint);
  }
}

/** Parses a CQL text and resolves its names. It reports the first fault of each statement, and never throws for one. */
export function compileScript(text: string, scope: Scope = { sources: [], views: [] }): Script {
  const statements = splitStatements(text, scope.parameters ?? []);
  const compilation = new Compilation(
    scope,
    statements.flatMap(({ name }) => name ?? []),
  );
  const { sources, views, queries, errors, failed } = compilation;
  for (const statement of statements) {
    try {
      compilation.add(statement.parse());
    } catch (error) {
      if (error instanceof CqlError) errors.push(error.diagnostic);
      else if (!(error instanceof EarlierFault)) throw error;
      if (statement.name !== null) failed.push(statement.name);
    }
  }
  return { sources, views, queries, errors };
}
