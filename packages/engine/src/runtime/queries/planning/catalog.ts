import type { Diagnostic, SourceLocation } from "@millrace/shared";
import type { CqlDiagnostic, LogicalNode, NamedQuery, Scope, Script, Source, Span } from "@millrace/shared/cql";
import type { Field } from "../../../columns/field.ts";
import { JobError } from "../../../errors.ts";
import type { PlanNode, QueryNode, TablePlan } from "../../../plan/plan.ts";
import { isSameName } from "../../../same-name.ts";
import { language } from "./language.ts";

/** What a scan reads. */
export interface QueryInput {
  readonly origin: PlanNode | TablePlan;
  readonly source: Source;
  /** The columns of the origin's rows, and which of them is each of the source's. */
  readonly fields: readonly Field[];
  readonly places: readonly number[];
}

export interface OptimizedQuery extends NamedQuery {
  /** Its plan before it was optimized, which no other query bears on. */
  readonly written: LogicalNode;
}

/** A query that is ready to run. */
export interface BoundQuery extends OptimizedQuery {
  /** Its place among a TypeScript job's operators. Without one it is an output. */
  readonly node: QueryNode | null;
  readonly fields: readonly Field[];
  /** The text that registered it, if the job doesn't declare it. */
  readonly text: string | null;
}

/** Leads from an offset in one text to a place in a file. */
export type Locator = (offset: number) => SourceLocation | null;

export function fileLocator(file: string, text: string): Locator {
  return (offset) => ({ file, ...language().positionOf(text, offset) });
}

export function yieldsRelation(plan: LogicalNode): boolean {
  return plan.yields === "relation";
}

/** The names that a job's queries can use, and the texts that their plans came from. */
export class Catalog {
  /** By the name that a scan has. */
  readonly inputs = new Map<string, QueryInput>();
  readonly sources: Source[] = [];
  views: readonly NamedQuery[] = [];
  /** A plan may be pieced together from several texts, since views are written out. */
  private readonly locators = new WeakMap<object, Locator>();

  /** Throws a JobError for a faulty text. What the text declares isn't added. */
  compile(text: string, locator: Locator, more: Partial<Scope> = {}): Script {
    const script = language().compileScript(text, { sources: this.sources, views: this.views, ...more });
    this.attribute(script, locator);
    if (script.errors.length > 0) throw new JobError(script.errors.map((error) => this.diagnosticOf(error)));
    return script;
  }

  /** `running` are the queries whose subplans these may share. */
  optimize<Query extends NamedQuery>(
    queries: readonly Query[],
    running: readonly NamedQuery[] = [],
  ): (Query & OptimizedQuery)[] {
    const optimized = language().optimize(queries, running);
    return queries.map((query, at) => {
      this.attribute(optimized[at].plan, this.locators.get(query.at) as Locator);
      return { ...query, plan: optimized[at].plan, written: query.plan };
    });
  }

  /** Frees the name of a view or query. */
  forget(name: string): void {
    this.views = this.views.filter((view) => !isSameName(view.name, name));
  }

  /** A span for a stored plan, whose text is gone. */
  spanAt(location: SourceLocation | null): Span {
    const span = { from: location?.line ?? 0, to: location?.column ?? 0 };
    this.locators.set(span, () => location);
    return span;
  }

  locate(span: Span): SourceLocation | null {
    return this.locators.get(span)?.(span.from) ?? null;
  }

  diagnosticOf(diagnostic: CqlDiagnostic): Diagnostic {
    return { message: language().messageWithSuggestion(diagnostic), location: this.locate(diagnostic.at) };
  }

  refusal(message: string, at: Span): JobError {
    return new JobError([{ message, location: this.locate(at) }]);
  }

  /** Notes the text of every span within `root` that no earlier text has claimed. */
  private attribute(root: object, locator: Locator): void {
    for (const pending: unknown[] = [root]; pending.length > 0;) {
      const part = pending.pop();
      if (typeof part !== "object" || part === null || this.locators.has(part)) continue;
      this.locators.set(part, locator);
      for (const member of Object.values(part)) pending.push(member);
    }
  }
}
