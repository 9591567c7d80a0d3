import { JobError } from "../errors.ts";
import { recordAbort } from "../user-code/failure.ts";
import {
  operationsOf,
  repeatsEvents,
  type ExpiredNode,
  type GroupPlan,
  type Member,
  type OperationPlan,
  type PlanNode,
  type TablePlan,
  type TransactNode,
} from "./plan.ts";

type Values = Readonly<Record<string, unknown>>;

export const NOT_DUE = "the row is no longer due";

/** Puts the operators that share tables, directly or through others, into groups. */
export function groupOperators(nodes: readonly PlanNode[], tables: readonly TablePlan[]): GroupPlan[] {
  const transacts = nodes.filter((node) => node.kind === "transact");
  const members = [
    ...nodes.filter((node) => node.kind === "expired").map((node) => expiryMember(node, transacts)),
    ...transacts.filter((node) => node.inputs[0].kind !== "expired").map(transactMember),
  ];
  let groups: GroupPlan[] = [];
  for (const member of members) {
    const used = operationsOf(member.transaction).map((operation) => operation.table);
    const joined = groups.filter((group) => group.tables.some((table) => used.includes(table)));
    groups = groups.filter((group) => !joined.includes(group));
    groups.push({
      members: members.filter((other) => other === member || joined.some((group) => group.members.includes(other))),
      tables: tables.filter((table) => used.includes(table) || joined.some((group) => group.tables.includes(table))),
    });
  }
  return groups;
}

function transactMember(node: TransactNode): Member {
  const { name, transaction, location, inputs } = node;
  const numbered = repeatsEvents(inputs[0]);
  return { name, transaction, eventFields: inputs[0].fields, node, expired: null, numbered, location };
}

/** The deletion of a due row, followed by the operations of the transact operator on `expired`, if there is one. */
function expiryMember(expired: ExpiredNode, transacts: readonly TransactNode[]): Member {
  const [node = null, second] = transacts.filter(({ inputs }) => inputs[0] === expired);
  if (second) {
    const message = `Only one transaction can commit with the deletions of ${expired.name}: join "${second.name}" to the first`;
    throw new JobError([{ message, location: second.location }]);
  }
  const own = node?.transaction ?? { preprocess: null, steps: [], results: [], postprocess: null };
  return {
    name: node?.name ?? expired.name,
    transaction: { ...own, steps: [expireOperation(expired.table), ...own.steps] },
    eventFields: expired.fields,
    node,
    expired,
    numbered: false,
    location: (node ?? expired).location,
  };
}

/** A batch includes an expiry on the guess that its row will still be due. This operation fails if it isn't. */
function expireOperation(table: TablePlan): OperationPlan {
  const timeName = table.expires?.name ?? "";
  const keyName = table.keyFields[0].name;
  return {
    kind: "delete",
    label: "expire",
    table,
    key: (event: Values) => (table.keyFields.length === 1 ? event[keyName] : event),
    keyIsComputed: false,
    compute: (row: Values, event: Values, context: { exists: boolean }): void => {
      if (!context.exists || row[timeName] !== event[timeName]) recordAbort(NOT_DUE);
    },
    windowMs: 0,
    list: null,
    guards: [],
    uses: [],
    location: table.location,
  };
}

/** Refuses a group that feeds itself, through operators or through a query on its tables. */
export function refuseFeedback(groups: readonly GroupPlan[]): void {
  for (const group of groups) refuseFeedbackOf(group, groups);
}

function refuseFeedbackOf(group: GroupPlan, groups: readonly GroupPlan[]): void {
  const inputsOf = ({ members }: GroupPlan): PlanNode[] =>
    members.flatMap(({ node, expired }) => (node && !expired ? node.inputs : []));
  for (const member of group.members) {
    const upstream = new Set(inputsOf({ members: [member], tables: [] }));
    // A Set's iterator also visits what is added on the way.
    for (const node of upstream) {
      const owner = groups.find(({ members }) =>
        members.some((other) => other.node === node || other.expired === node),
      );
      if (owner === group)
        throw new JobError([{ message: feedbackAdvice(member, node, group), location: member.location }]);
      for (const input of owner ? inputsOf(owner) : node.inputs) upstream.add(input);
      for (const table of node.kind === "query" ? node.tables : []) {
        const writer = groups.find(({ tables }) => tables.includes(table));
        if (writer === group)
          throw new JobError([{ message: queryAdvice(member, node, table), location: member.location }]);
        for (const input of writer ? inputsOf(writer) : []) upstream.add(input);
      }
    }
  }
}

function queryAdvice(member: Member, query: PlanNode, table: TablePlan): string {
  return (
    `"${member.name}" is downstream of the query "${query.name}", which reads the table "${table.name}" and so waits for ` +
    `every transaction of an instant, those of "${member.name}" included. Read the table in the transaction, or give it tables of its own`
  );
}

function feedbackAdvice(member: Member, upstream: PlanNode, { tables }: GroupPlan): string {
  const advice =
    upstream.kind === "expired"
      ? `Call transact on ${upstream.name} itself, with preprocess or when in place of what lies between`
      : "Make them one transaction, feed both from the same stream, or give each its own tables";
  const names = tables.map(({ name }) => name).join(", ");
  return `"${member.name}" is downstream of "${upstream.name}", but they share tables (${names}), so no serial order exists. ${advice}`;
}
