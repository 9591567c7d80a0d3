import type { GroupPlan } from "../plan/plan.ts";
import { SharedScratch, type ScratchMemory } from "../state/scratch.ts";
import { Table, type TableMemory } from "../state/table.ts";
import type { Waiter } from "../threads/waiter.ts";
import { Header, type Graph } from "./graph/graph.ts";
import { sharedInputs } from "./graph/shared-inputs.ts";
import { Participant, type GroupOnThread } from "./participant.ts";
import { compileProgram } from "./program/compile-program.ts";
import { Sites } from "./sites.ts";
import type { TraceMemory } from "./tracing/trace-log.ts";

/** The coordinator sends this whenever some of a group's shared memory has been replaced. */
export interface GroupMemory {
  readonly group: number;
  readonly graph: Graph;
  readonly tables: readonly TableMemory[];
  readonly scratch: ScratchMemory;
}

export interface WorkerOptions {
  readonly maxOperations: number;
  readonly shakeSeed: number | undefined;
  /** Only in a replay. */
  readonly trace?: TraceMemory;
}

/** A group as a worker thread sees it. */
export class WorkerGroup {
  private readonly group: GroupOnThread;
  private participant: Participant;
  private batch = -1;

  constructor(plan: GroupPlan, memory: GroupMemory, thread: number, waiter: Waiter, options: WorkerOptions) {
    const sites = new Sites(plan);
    const scratch = new SharedScratch(memory.scratch);
    const tables = plan.tables.map((table) => new Table(table));
    for (const table of tables) table.scratch = scratch;
    const program = compileProgram(sites, tables, options.maxOperations, { scratch });
    this.group = {
      sites,
      tables,
      scratch,
      program,
      thread,
      waiter,
      shakeSeed: options.shakeSeed,
      trace: options.trace,
    };
    this.participant = this.adopt(memory);
  }

  adopt(memory: GroupMemory): Participant {
    this.group.tables.forEach((table, at) => table.adopt(memory.tables[at]));
    this.batch = -1;
    return (this.participant = new Participant(this.group, memory.graph));
  }

  work(phase: number, threads: number): void {
    const { graph, attempts } = this.participant;
    const { scratch, program, sites } = this.group;
    if (graph.header[Header.batch] !== this.batch) {
      this.batch = graph.header[Header.batch];
      scratch.forget();
      program.setInputs(
        sharedInputs(graph, sites.group.members),
        graph.member,
        graph.eventRow,
        graph.header[Header.transactions],
      );
      program.setGraph(attempts);
    }
    this.participant.work(phase, threads);
  }
}
