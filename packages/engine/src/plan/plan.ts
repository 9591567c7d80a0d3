import type { OperationKind, SourceLocation } from "@millrace/shared";
import type { DeclaredSource } from "@millrace/shared/cql";
import type { Field } from "../columns/field.ts";
import type { InvocationPlan, PreparationPlan } from "./invocation-plan.ts";

export type UserFunction = (...values: never[]) => unknown;

/** Where the job's code is at this moment. */
export type Locate = () => SourceLocation | null;

export interface TablePlan {
  readonly name: string;
  readonly renamedFrom?: string;
  readonly keyFields: readonly Field[];
  readonly fields: readonly Field[];
  readonly expires: Field | null;
  /** The key field that decides a row's partition. */
  readonly partitionBy?: string;
  /** The longest window that reads it, or null if none does. */
  windowMs: number | null;
  readonly location: SourceLocation | null;
}

/** An earlier step's result under the name that the user gave it. */
export interface NamedResult {
  readonly name: string;
  readonly step: Step;
}

export interface Guard {
  readonly predicate: UserFunction;
  /** If it can't see any results, it is settled before the graph is built. */
  readonly usesResults: boolean;
}

interface StepBase {
  label: string;
  readonly guards: readonly Guard[];
  readonly uses: readonly NamedResult[];
  readonly location: SourceLocation | null;
}

export interface OperationPlan extends StepBase {
  readonly kind: Exclude<OperationKind, "collect">;
  readonly table: TablePlan;
  readonly key: UserFunction;
  readonly keyIsComputed: boolean;
  readonly compute: UserFunction;
  readonly windowMs: number;
  /** The list that it repeats over. */
  readonly list: ListPlan | null;
}

export interface ListPlan extends StepBase {
  readonly kind: "collect";
  readonly items: UserFunction;
  readonly operations: OperationPlan[];
  results: readonly NamedResult[];
}

export type Step = OperationPlan | ListPlan;

export interface TransactionPlan {
  readonly preprocess: UserFunction | null;
  readonly steps: readonly Step[];
  readonly results: readonly NamedResult[];
  /** Null gives the default output. */
  postprocess: UserFunction | null;
}

export interface GeneratorPlan {
  readonly name: string;
  readonly events: number;
  readonly settings: readonly Field[];
  readonly make: UserFunction;
  /** If it has this, `make` works only once this has been awaited. */
  readonly load?: () => Promise<void>;
}

interface NodeBase {
  readonly name: string;
  readonly renamedFrom?: string;
  /** The columns of the rows that it emits. */
  readonly fields: readonly Field[];
  readonly inputs: readonly PlanNode[];
  /** The job's count of partitions, if it has any. */
  partitions?: number;
  /** The column that tells its rows' partition, unless they have lost it. */
  partitionBy?: string;
  readonly location: SourceLocation | null;
}

export interface SourceNode extends NodeBase {
  readonly kind: "source";
  readonly timeField: string | null;
  readonly slackMs: number;
  readonly generators: GeneratorPlan[];
  /** In a `.cql` job, the stream or table whose input this is. */
  readonly declared?: DeclaredSource;
  /** The node whose rows answer the events that are posted to this stream. */
  reply?: PlanNode;
}

export interface TicksNode extends NodeBase {
  readonly kind: "ticks";
  readonly everyMs: number;
}

export interface ExpiredNode extends NodeBase {
  readonly kind: "expired";
  readonly table: TablePlan;
}

export interface StatelessNode extends NodeBase {
  readonly kind: "map" | "filter" | "flatMap";
  apply: UserFunction;
}

export interface UnionNode extends NodeBase {
  readonly kind: "union";
}

export interface OutputNode extends NodeBase {
  readonly kind: "output";
}

export interface Dedupe {
  key: UserFunction;
  readonly withinMs: number;
}

export interface TransactNode extends NodeBase {
  readonly kind: "transact";
  readonly transaction: TransactionPlan;
  readonly dedupe: Dedupe | null;
}

export interface InvokeNode extends NodeBase {
  readonly kind: "invoke";
  readonly invocation: InvocationPlan;
}

export interface JobParameter {
  readonly field: Field;
  readonly value: unknown;
}

export interface QueryNode extends NodeBase {
  readonly kind: "query";
  readonly text: string;
  readonly from: ReadonlyMap<string, PlanNode>;
  readonly values: ReadonlyMap<string, unknown>;
  readonly params: readonly JobParameter[];
  readonly tablesInScope: readonly TablePlan[];
  /** What it reads. Both are empty until its text has been compiled. */
  readonly inputs: PlanNode[];
  readonly tables: TablePlan[];
}

export type PlanNode =
  SourceNode | TicksNode | ExpiredNode | StatelessNode | UnionNode | OutputNode | TransactNode | InvokeNode | QueryNode;

/** One kind of transaction in a group: a transact operator, the expiry of a table's rows, or both at once. */
export interface Member {
  readonly name: string;
  readonly transaction: TransactionPlan;
  readonly eventFields: readonly Field[];
  /** Null for an expiry that no transact operator is joined to. */
  readonly node: TransactNode | null;
  readonly expired: ExpiredNode | null;
  /** Whether its events carry a column that numbers the rows made from one event. */
  readonly numbered: boolean;
  readonly location: SourceLocation | null;
}

/** Operators that share tables, and so run in one graph. */
export interface GroupPlan {
  readonly members: readonly Member[];
  readonly tables: readonly TablePlan[];
}

export interface JobPlan {
  readonly name: string;
  readonly partitions?: number;
  readonly params: readonly Field[];
  readonly tables: readonly TablePlan[];
  /** In order of declaration, so each comes after its inputs. */
  readonly nodes: readonly PlanNode[];
  readonly groups: readonly GroupPlan[];
  readonly preparations: readonly PreparationPlan[];
}

export function isDeclaredTable({ declared }: SourceNode): boolean {
  return declared?.yields === "relation";
}

/** Whether this is a `.cql` job's table that is filled before the streams start. */
export function isLoadedTable(node: SourceNode): boolean {
  return isDeclaredTable(node) && node.timeField === null;
}

/** The stream whose rows are a member's events. */
export function eventsOf({ node, expired }: Member): PlanNode {
  return expired ?? (node as TransactNode).inputs[0];
}

/** Every step, each list after its own operations. */
export function allSteps(transaction: TransactionPlan): Step[] {
  return transaction.steps.flatMap((step): Step[] => (step.kind === "collect" ? [...step.operations, step] : [step]));
}

export function operationsOf(transaction: TransactionPlan): OperationPlan[] {
  return allSteps(transaction).filter((step) => step.kind !== "collect");
}

export function writes(step: Step): boolean {
  return step.kind === "write" || step.kind === "modify" || step.kind === "delete";
}

/** Whether several rows of this node can stem from one event, and so share an order key. */
export function repeatsEvents(node: PlanNode): boolean {
  if (node.kind === "query") return false;
  return node.kind === "flatMap" || node.kind === "union" || node.inputs.some(repeatsEvents);
}
