import { Button } from "@mantine/core";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { EmptyState } from "../../common/empty-state.tsx";
import { formatCount } from "../../common/format.ts";
import { batchPath } from "../../common/paths.ts";
import { useRun } from "../runs/run-layout.tsx";
import { useNeighbours } from "./use-batch.ts";

export function NotRetained({ batch }: { batch: number }): ReactElement {
  const run = useRun();
  const { previous, next, isKnown } = useNeighbours(batch);
  const nearest = next !== undefined && (previous === undefined || next - batch <= batch - previous) ? next : previous;
  const isToCome = batch > run.totals.batches;
  return (
    <EmptyState
      title={isToCome ? "The run has no such batch" : "This batch is not retained"}
      action={
        nearest !== undefined && (
          <Button component={Link} to={batchPath(run, nearest)}>
            Open batch {formatCount(nearest)}, the nearest that is retained
          </Button>
        )
      }
    >
      A run keeps the input of its latest batches, of slow ones, of those with errors, and of a sample of the rest.
      {isKnown && nearest === undefined && " This one has kept none so far."}
    </EmptyState>
  );
}
