import type { StreamOptions } from "../api/job.ts";
import type { QueryOptions } from "../api/query.ts";
import type { TableOptions } from "../api/table.ts";
import { MAX_SOURCES } from "../columns/batch.ts";
import { fieldsOf, t, type Schema } from "../columns/column-type.ts";
import { parseDuration } from "../columns/duration.ts";
import { typeName, type Field } from "../columns/field.ts";
import { claimName, formerNameIn } from "./arguments.ts";
import { planPreparation, type PreparationPlan } from "./invocation-plan.ts";
import { checkPartitionBy, partitionNode } from "./partitioning.ts";
import type { ExpiredNode, JobParameter, Locate, PlanNode, TablePlan } from "./plan.ts";
import { InputStreamBuilder, StreamBuilder, type PlanInProgress } from "./stream-builder.ts";

/** The `j` that a job's function gets. It gathers the tables and nodes of the plan. */
export class PlanBuilder implements PlanInProgress {
  readonly nodes: PlanNode[] = [];
  readonly tables = new Map<unknown, TablePlan>();
  readonly preparations: PreparationPlan[] = [];
  readonly operatorNames = new Set<string>();
  readonly outputNames = new Set<string>();
  /** Streams and tables share their names, since `--input` can name either. */
  private readonly inputNames = new Set<string>();
  private built = false;

  constructor(
    readonly locate: Locate,
    readonly params: readonly JobParameter[],
    private readonly partitions?: number,
  ) {}

  stream(name: string, columns: Schema, options: StreamOptions<Schema> = {}): InputStreamBuilder {
    const fields = fieldsOf(columns);
    const time = options.time === undefined ? null : timeField(fields, options.time, "time");
    if (time?.type.nullable) throw new TypeError(`The time column "${time.name}" can't be nullable`);
    const node = this.add({
      kind: "source",
      name: claimName(this.inputNames, name, "a stream"),
      renamedFrom: formerNameIn(options),
      fields,
      inputs: [],
      timeField: time?.name ?? null,
      slackMs: parseDuration(options.slack ?? 0),
      partitionBy: checkPartitionBy(this.partitions, options.partitionBy, fields, "column"),
      generators: [],
      location: this.locate(),
    });
    return new InputStreamBuilder(this, node);
  }

  ticks(every: number | string): StreamBuilder {
    const everyMs = parseDuration(every);
    if (everyMs === 0) throw new RangeError("Ticks must be at least 1 ms apart");
    const fields = fieldsOf({ time: t.timestamp });
    const name = `every ${every}`;
    return new StreamBuilder(
      this,
      this.add({ kind: "ticks", name, fields, inputs: [], everyMs, location: this.locate() }),
    );
  }

  table(name: string, options: TableOptions<Schema, Schema>): object {
    const keyFields = fieldsOf(options.key);
    const fields = fieldsOf(options.columns);
    checkTableFields(keyFields, fields);
    const table: TablePlan = {
      name: claimName(this.inputNames, name, "a table"),
      renamedFrom: formerNameIn(options),
      keyFields,
      fields,
      expires: options.expires === undefined ? null : timeField(fields, options.expires, "expires"),
      partitionBy: checkPartitionBy(this.partitions, options.partitionBy, keyFields, "key field"),
      windowMs: null,
      location: this.locate(),
    };
    const expired = table.expires && new StreamBuilder(this, this.add(expiredNode(table)));
    const handle = {
      name,
      get expired(): StreamBuilder {
        if (expired === null) throw new TypeError(`No rows of "${name}" expire: declare the table with expires`);
        return expired;
      },
    };
    this.tables.set(handle, table);
    return handle;
  }

  query(name: string, columns: Schema, text: unknown, options?: QueryOptions): StreamBuilder {
    return StreamBuilder.query(this, name, columns, text, options);
  }

  prepareDatabase(sql: unknown, values?: unknown): void {
    if (this.built) throw new TypeError("The database can be prepared only while the job is being built");
    if (this.partitions !== undefined)
      throw new TypeError(
        "A partitioned job can't prepare the database, since every partition would: prepare it beforehand",
      );
    this.preparations.push(planPreparation(sql, values));
  }

  tablePlan(table: unknown): TablePlan {
    const plan = this.tables.get(table);
    if (plan === undefined) throw new TypeError("An operation's first argument must be a table from j.table");
    return plan;
  }

  add<Node extends PlanNode>(node: Node): Node {
    if (this.built) throw new TypeError("Streams and operators can be declared only while the job is being built");
    if (this.partitions !== undefined) partitionNode(node, this.partitions);
    this.nodes.push(node);
    if (node.inputs.length === 0 && this.nodes.filter(({ inputs }) => inputs.length === 0).length > MAX_SOURCES) {
      throw new RangeError(`A job can have at most ${MAX_SOURCES} streams, ticks, queries and expiring tables`);
    }
    return node;
  }

  close(): void {
    this.built = true;
  }
}

function expiredNode(table: TablePlan): ExpiredNode {
  const fields = [...table.keyFields, ...table.fields];
  return { kind: "expired", name: `${table.name}.expired`, fields, inputs: [], table, location: table.location };
}

function timeField(fields: readonly Field[], name: string, option: string): Field {
  const field = fields.find((candidate) => candidate.name === name);
  if (field?.type.kind === "int" || field?.type.kind === "timestamp") return field;
  throw new TypeError(`${option} must name an int or timestamp column, and "${name}" is none`);
}

function checkTableFields(keyFields: readonly Field[], fields: readonly Field[]): void {
  if (keyFields.length === 0) throw new TypeError("A table needs a key, such as key: { id: t.int }");
  for (const { name, type } of keyFields) {
    if (type.nullable || !["int", "bigint", "text"].includes(type.kind)) {
      throw new TypeError(`The key field "${name}" is ${typeName(type)}, but must be int, bigint or text`);
    }
  }
  for (const { name, type } of fields) {
    if (keyFields.some((key) => key.name === name)) throw new TypeError(`"${name}" is both a key field and a column`);
    if (type.kind === "list" || type.kind === "struct") {
      throw new TypeError(`A table's column can't be a ${type.kind}: make "${name}" t.json, or a table of its own`);
    }
  }
}
