import { Alert, Button, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { Comparison } from "millrace/router";
import { useMemo, type ReactElement } from "react";
import { Link, useParams } from "react-router";
import { errorCode, trpc } from "../../../api/trpc.ts";
import { EmptyState } from "../../../common/empty-state.tsx";
import { countOf } from "../../../common/format.ts";
import { Loading } from "../../../common/loading.tsx";
import { TopBar } from "../../../common/top-bar.tsx";
import { ImageOrigin } from "../drawing/chart-panel.tsx";
import { ComparisonHeader } from "./comparison-header.tsx";
import { ResultCharts } from "./result-charts.tsx";
import { SetupPanel } from "./setup-panel.tsx";
import { Unfinished } from "./unfinished.tsx";
import { VerdictPanel } from "./verdict-panel.tsx";

function ComparisonView({ comparison }: { comparison: Comparison }): ReactElement {
  const { id, title, status, result } = comparison;
  const caption = result
    ? `${result.job}: ${title}. ${countOf(result.rounds, "round")} on ${countOf(result.cores, "core")}.`
    : "";
  const origin = useMemo(() => ({ caption, fileStem: `comparison-${id}` }), [caption, id]);
  return (
    <Stack component="main" p="sm" gap="sm" maw={1680} mx="auto">
      <title>{`${title} · Millrace`}</title>
      <ComparisonHeader comparison={comparison} />
      {status === "finished" && result ? (
        <VerdictPanel comparison={comparison} result={result} />
      ) : (
        <Unfinished comparison={comparison} />
      )}
      {result?.warnings.map((warning) => (
        <Alert key={warning} color="orange" p="xs">
          {warning}
        </Alert>
      ))}
      <ImageOrigin value={origin}>{result && result.points.length > 0 && <ResultCharts result={result} />}</ImageOrigin>
      <SetupPanel comparison={comparison} />
    </Stack>
  );
}

export function ComparisonPage(): ReactElement {
  const id = Number(useParams().comparisonId);
  const { data, error } = useQuery(trpc.comparisons.get.queryOptions({ id }));
  return (
    <>
      <TopBar />
      {data && errorCode(error) !== "NOT_FOUND" ? (
        <ComparisonView key={id} comparison={data} />
      ) : error ? (
        <EmptyState
          title="This comparison could not be opened"
          action={
            <Button component={Link} to="/compare">
              Show all comparisons
            </Button>
          }
        >
          {error.message}
        </EmptyState>
      ) : (
        <Loading />
      )}
    </>
  );
}
