import type { LogicalNode, WindowNode } from "@millrace/shared/cql";
import { isReplacedWhole } from "./deletions.ts";
import { createFilterKernel, createProjectKernel } from "./expressions/index.ts";
import type { Kernel, KernelContext } from "./kernel.ts";
import { Aggregate } from "./operators/aggregate.ts";
import { ChangeReport } from "./operators/change-report.ts";
import { CountingMark } from "./operators/counting-mark.ts";
import { Join } from "./operators/join.ts";
import { PairwiseMark } from "./operators/mark.ts";
import { RowsWindow } from "./operators/rows-window.ts";
import { SessionWindow } from "./operators/session-window.ts";
import { SetOperation, UNION_ALL } from "./operators/set-operation.ts";
import { SnapshotReport } from "./operators/snapshot-report.ts";
import { TimeWindow, UNBOUNDED_WINDOW } from "./operators/time-window.ts";
import { TopOfBatch } from "./operators/top-of-batch.ts";
import { TopWithTies } from "./operators/top-with-ties.ts";
import { Top } from "./operators/top.ts";
import { createPatternKernel } from "./patterns/index.ts";

/** Its inputs are `inputsOf(node)`, and then the streams of an `arrivals` trigger. */
export function createKernel(node: LogicalNode, context: KernelContext): Kernel {
  switch (node.kind) {
    case "filter":
      return createFilterKernel(node, context);
    case "project":
      return createProjectKernel(node, context);
    case "window":
      return createWindow(node);
    case "join":
      return new Join(node, context);
    case "mark":
      return node.condition ? new PairwiseMark(node, context) : new CountingMark(node, context);
    case "aggregate":
      return new Aggregate(node, context);
    case "set":
      return node.operator === "union" && node.all ? UNION_ALL : new SetOperation(node);
    case "top":
      if (node.partitionBy.length === 0 && isReplacedWhole(node.input)) return new TopOfBatch(node);
      return node.ranking === "row_number" ? new Top(node) : new TopWithTies(node);
    case "report":
      return node.trigger ? new SnapshotReport(node.columns, node.trigger, context) : new ChangeReport(node);
    case "pattern":
      return createPatternKernel(node, context);
    case "scan":
      throw new Error("A scan has no kernel");
  }
}

function createWindow({ columns, window }: WindowNode): Kernel {
  switch (window.kind) {
    case "unbounded":
      return UNBOUNDED_WINDOW;
    case "range":
      return new TimeWindow(columns, window.rangeMs, null);
    case "slide":
      return new TimeWindow(columns, window.rangeMs, window.slide);
    case "rows":
      return new RowsWindow(columns, window);
    case "session":
      return new SessionWindow(columns, window);
  }
}
