import { signatureOf } from "../algebra/signature.ts";
import { nodesOf } from "../algebra/walk.ts";
import { sqlTypeName } from "../functions/index.ts";
import { inputsOf, type LogicalNode } from "../plan.ts";
import type { NamedQuery } from "../script.ts";
import { labelOf } from "./labels.ts";
import { scanOf } from "./warnings.ts";

/** The signatures of the subplans that have several readers. */
function sharedSignatures(roots: readonly LogicalNode[]): Set<string> {
  const distinct = new Map(nodesOf(roots, inputsOf).map((node) => [signatureOf(node), node]));
  const [read, shared] = [new Set<string>(), new Set<string>()];
  for (const node of [...roots, ...[...distinct.values()].flatMap(inputsOf)]) {
    if (node.kind !== "scan") (read.has(signatureOf(node)) ? shared : read).add(signatureOf(node));
  }
  return shared;
}

/** Each query as a tree with its output at the top. A shared subplan is numbered, and written out only once. */
export function explain(queries: readonly NamedQuery[]): string {
  const shared = sharedSignatures(queries.map(({ plan }) => plan));
  const numbers = new Map<string, number>();
  const lines: string[] = [];

  function write(node: LogicalNode, indent: string, isLast: boolean): void {
    const signature = signatureOf(node);
    const line = `${indent}${isLast ? "└─" : "├─"} ${labelOf(node)}`;
    if (numbers.has(signature)) return void lines.push(`${line}  (shared #${numbers.get(signature)}, see above)`);
    if (shared.has(signature)) numbers.set(signature, numbers.size + 1);
    lines.push(
      `${line}${shared.has(signature) ? `  (shared #${numbers.size})` : ""}${scanOf(node) ? "  (scans)" : ""}`,
    );
    inputsOf(node).forEach((input, place, inputs) =>
      write(input, indent + (isLast ? "   " : "│  "), place === inputs.length - 1),
    );
  }

  for (const { name, plan } of queries) {
    if (lines.length > 0) lines.push("");
    lines.push(
      `${name}: ${plan.yields} (${plan.columns.map((column) => `${column.name} ${sqlTypeName(column.type)}`).join(", ")})`,
    );
    write(plan, "", true);
  }
  return lines.join("\n");
}
