import { resolve as absolute } from "node:path";
import { isLoadedTable } from "../../plan/plan.ts";
import { saveRowsOf } from "../../state/save-table.ts";
import type { RunArchives } from "../archives/archive-options.ts";
import type { QueriesOfRun } from "../queries/queries-of-run.ts";
import type { RunContext } from "../run-context.ts";
import { SourceOperator } from "../sources/source-operator.ts";
import type { Wiring } from "../wiring/wire-operators.ts";
import { cutOfDeclaredTable, cutOfTable } from "./cut-tables.ts";
import { DOWNSAMPLED_SUFFIX, isWanted, type Cut, type Wanted } from "./cut.ts";

/** Gives ad hoc SQL its copies of a run's state. */
export class RunCuts {
  constructor(
    private readonly context: RunContext,
    private readonly wiring: Wiring,
    private readonly queries: QueriesOfRun,
    private readonly archives: RunArchives,
  ) {
    const { control } = context;
    const { nodes } = wiring.plan;
    const streams = wiring.operators.filter((operator) => operator instanceof SourceOperator);
    const isComing = ({ isFinished, progress, status }: SourceOperator): boolean =>
      !isFinished && (progress !== null || status.waiting > 0 || Boolean(status.backlog));
    control.barrier.attach({
      sources: nodes
        .filter((node) => node.kind === "source" && !isLoadedTable(node))
        .map((node) => wiring.portOf(node)),
      ticks: nodes.filter(({ kind }) => kind === "ticks").map((node) => wiring.portOf(node)),
      expectsInput: () => control.takesInput && streams.some(isComing),
      isBackedUp: () => nodes.some((node) => wiring.portOf(node).tap?.hasRoom() === false),
    });
  }

  take(wanted: Wanted): Promise<Cut> {
    if (wanted.length === 0) return this.copy(wanted, true);
    const wantsInstant = wanted === "all" || wanted.length > 1;
    return new Promise((resolve, fail) =>
      this.context.control.barrier.request({
        wantsInstant,
        fail,
        take: (isAligned) => resolve(this.copy(wanted, isAligned || !wantsInstant)),
      }),
    );
  }

  /** Copies everything before it first waits. */
  private async copy(wanted: Wanted, isAligned: boolean): Promise<Cut> {
    const { wiring, queries } = this;
    const batch = this.context.totals.batches;
    const declared = wiring.declaredTables.map((table) =>
      cutOfDeclaredTable(table.node, isWanted(wanted, table.node.name, "table") ? [table.present()] : null),
    );
    const relations = queries.copyRelations((name) => isWanted(wanted, name, "relation"));
    const archives = this.archives.cut();
    const copying = wiring.tables.map(async (table) => {
      const { plan } = table;
      return cutOfTable(plan.name, plan, isWanted(wanted, plan.name, "table") ? await saveRowsOf(table) : null);
    });
    const [tables] = await Promise.all([Promise.all(copying), Promise.all(archives.map(({ written }) => written))]);
    const isNamed = (name: string): boolean =>
      isWanted(wanted, name, "archive") || isWanted(wanted, name + DOWNSAMPLED_SUFFIX, "downsampled");
    return {
      batch,
      isAligned: isAligned && !archives.some(({ name, isAhead }) => isAhead && isNamed(name)),
      tables: [...tables, ...declared, ...relations],
      archives: archives.map(({ name, folder, upToRow }) => ({ name, folder: absolute(folder), upToRow })),
    };
  }
}
