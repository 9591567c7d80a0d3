import type { QueryOptions } from "../api/query.ts";
import type { GeneratorOptions, Transaction } from "../api/stream.ts";
import { fieldsOf, t, type Schema } from "../columns/column-type.ts";
import { parseDuration } from "../columns/duration.ts";
import { typeName } from "../columns/field.ts";
import { claimName, formerNameIn, requireFunction } from "./arguments.ts";
import { planInvocation } from "./invocation-plan.ts";
import { declareAccess, type AccessSurroundings } from "./operations-builder.ts";
import type { Dedupe, JobParameter, PlanNode, SourceNode, StatelessNode, TablePlan } from "./plan.ts";
import { planQuery } from "./query-builder.ts";
import { causesOf } from "./upstream.ts";

export interface PlanInProgress extends AccessSurroundings {
  readonly operatorNames: Set<string>;
  readonly outputNames: Set<string>;
  readonly params: readonly JobParameter[];
  readonly tables: ReadonlyMap<unknown, TablePlan>;
  add<Node extends PlanNode>(node: Node): Node;
}

type AnyTransaction = Transaction<unknown, unknown, unknown, Schema>;

const DEFAULT_OUTPUT = { committed: t.bool, reason: t.text.nullable };

/** A stream of the job API. Each call adds a node to the plan. */
export class StreamBuilder<Node extends PlanNode = PlanNode> {
  constructor(
    protected readonly plan: PlanInProgress,
    protected readonly node: Node,
  ) {}

  static query(
    plan: PlanInProgress,
    name: string,
    columns: Schema,
    text: unknown,
    options: QueryOptions = {},
  ): StreamBuilder {
    const from = Object.entries(options.from ?? {}).map(([alias, stream]: [string, unknown]): [string, PlanNode] => {
      if (stream instanceof StreamBuilder) return [alias, stream.node];
      throw new TypeError(`from takes streams, and "${alias}" is none. A table is read by its own name`);
    });
    const call = { name, columns, text, from: new Map(from), values: options.values ?? {} };
    return new StreamBuilder(plan, plan.add({ ...planQuery(plan, call), renamedFrom: formerNameIn(options) }));
  }

  map(columns: Schema, transform: unknown): StreamBuilder {
    return this.stateless("map", columns, transform);
  }

  filter(predicate: unknown): StreamBuilder {
    return this.stateless("filter", null, predicate);
  }

  flatMap(columns: Schema, transform: unknown): StreamBuilder {
    return this.stateless("flatMap", columns, transform);
  }

  union(...others: StreamBuilder[]): StreamBuilder {
    const expected = signature(this.node);
    for (const other of others) {
      if (!(other instanceof StreamBuilder)) throw new TypeError("union takes streams");
      if (signature(other.node) === expected) continue;
      throw new TypeError(
        `union needs the same columns, but got (${expected}) and (${signature(other.node)}): map one first`,
      );
    }
    const inputs = [this.node, ...others.map((other) => other.node)];
    return this.derive({
      kind: "union",
      name: "union",
      fields: this.node.fields,
      inputs,
      location: this.plan.locate(),
    });
  }

  dedupe(key: unknown, within: number | string): { transact: StreamBuilder["transact"] } {
    if (this.node.kind === "expired") throw new TypeError("Expired rows have no duplicates: call transact directly");
    const dedupe = { key: requireFunction(key, "The key of dedupe"), withinMs: parseDuration(within) };
    return { transact: (name, transaction) => this.addTransact(name, transaction, { ...dedupe }) };
  }

  transact(name: string, transaction: AnyTransaction): StreamBuilder {
    return this.addTransact(name, transaction, null);
  }

  invoke(name: string, invocation: unknown): StreamBuilder {
    return this.derive({
      kind: "invoke",
      name: claimName(this.plan.operatorNames, name, "an invoke operator"),
      renamedFrom: formerNameIn(invocation),
      ...planInvocation(invocation, this.node.fields),
      inputs: [this.node],
      location: this.plan.locate(),
    });
  }

  query(name: string, columns: Schema, text: unknown, options: QueryOptions = {}): StreamBuilder {
    const from = { input: this, ...options.from } as QueryOptions["from"];
    return StreamBuilder.query(this.plan, name, columns, text, { ...options, from });
  }

  output(name: string, options?: unknown): void {
    claimName(this.plan.outputNames, name, "an output");
    this.derive({
      kind: "output",
      name,
      renamedFrom: formerNameIn(options),
      fields: this.node.fields,
      inputs: [this.node],
      location: this.plan.locate(),
    });
  }

  reply(): this {
    const streams = [...causesOf(this.node)].filter((node) => node.kind === "source");
    if (streams.length === 0) {
      throw new TypeError(
        "reply answers an event with the rows that stem from it, and those of a query, of ticks or of expiry stem from no posted event",
      );
    }
    for (const stream of streams) {
      if (stream.reply)
        throw new TypeError(`The stream "${stream.name}" has a reply already: union the two, and reply once`);
      stream.reply = this.node;
    }
    return this;
  }

  private addTransact(name: string, transaction: AnyTransaction, dedupe: Dedupe | null): StreamBuilder {
    const { plan } = this;
    const { preprocess, access, output, postprocess } = transaction;
    if (output !== undefined && postprocess === undefined) {
      throw new TypeError(`"${name}" declares an output, so it needs a postprocess that returns its rows`);
    }
    return this.derive({
      kind: "transact",
      name: claimName(plan.operatorNames, name, "a transact operator"),
      renamedFrom: formerNameIn(transaction),
      fields: fieldsOf(output ?? DEFAULT_OUTPUT),
      inputs: [this.node],
      location: plan.locate(),
      dedupe,
      transaction: {
        preprocess: preprocess === undefined ? null : requireFunction(preprocess, "preprocess"),
        ...declareAccess(access, { locate: plan.locate, tablePlan: (table) => plan.tablePlan(table) }),
        postprocess: postprocess === undefined ? null : requireFunction(postprocess, "postprocess"),
      },
    });
  }

  private stateless(kind: StatelessNode["kind"], columns: Schema | null, apply: unknown): StreamBuilder {
    if (typeof columns === "function") throw new TypeError(`${kind} takes the new columns first, then the function`);
    return this.derive({
      kind,
      name: kind,
      fields: columns === null ? this.node.fields : fieldsOf(columns),
      inputs: [this.node],
      apply: requireFunction(apply, `The last argument of ${kind}`),
      location: this.plan.locate(),
    });
  }

  private derive(node: PlanNode): StreamBuilder {
    return new StreamBuilder(this.plan, this.plan.add(node));
  }
}

export class InputStreamBuilder extends StreamBuilder<SourceNode> {
  private readonly generatorNames = new Set<string>();

  generator(name: string, { events, settings = {} }: GeneratorOptions<Schema>, make: unknown): this {
    if (!Number.isSafeInteger(events) || events < 0) throw new TypeError("A generator's events must be a whole number");
    const fields = fieldsOf(settings);
    const required = fields.find(({ type }) => type.defaultValue === undefined);
    if (required) throw new TypeError(`The generator's setting "${required.name}" needs a default`);
    claimName(this.generatorNames, name, "a generator");
    this.node.generators.push({ name, events, settings: fields, make: requireFunction(make, "A generator") });
    return this;
  }
}

/** The columns, in an order that doesn't depend on how they were declared. */
function signature(node: PlanNode): string {
  const columns = node.fields.map(({ name, type }) => `${name}: ${typeName(type)}`);
  return columns.sort().join(", ");
}
