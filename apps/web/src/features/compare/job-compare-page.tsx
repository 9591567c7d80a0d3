import { Anchor, Box, Button, Stack } from "@mantine/core";
import { skipToken, useQuery } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import { Link, useSearchParams } from "react-router";
import { trpc } from "../../api/trpc.ts";
import { DiagnosticList } from "../../common/diagnostic-list.tsx";
import { EmptyState } from "../../common/empty-state.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { Loading } from "../../common/loading.tsx";
import { Panel } from "../../common/panel.tsx";
import { useCheck, useDraft } from "../editor/use-draft.ts";
import { findRun, useJob } from "../jobs/job-context.ts";
import { Section } from "../run-dialog/section.tsx";
import { ComparisonList } from "./comparison-list.tsx";
import { formFromRun, formFromSpec } from "./form/compare-form.ts";
import { ComparisonForm } from "./form/comparison-form.tsx";

/** `from` is the comparison whose choices the form starts with. Without one, those of the last run serve. */
function NewComparison({ from }: { from: number | undefined }): ReactElement {
  const { job, runs } = useJob();
  const [{ source }] = useDraft(job);
  const [lastRunId] = useState(from === undefined ? findRun(runs)?.id : undefined);
  const check = useCheck(job.language, source);
  const info = useQuery(trpc.info.queryOptions());
  const uploads = useQuery(trpc.uploads.list.queryOptions());
  const connections = useQuery(trpc.connections.list.queryOptions());
  const run = useQuery(trpc.runs.get.queryOptions(lastRunId === undefined ? skipToken : { id: lastRunId }));
  const earlier = useQuery(trpc.comparisons.get.queryOptions(from === undefined ? skipToken : { id: from }));
  const applied = useQuery(trpc.comparisons.appliedSettings.queryOptions({ jobId: job.id }));
  const error = check.error ?? info.error ?? uploads.error ?? connections.error;
  const { description, diagnostics = [] } = check.data ?? {};
  const basis = description &&
    info.data &&
    uploads.data && { description, defaults: info.data.defaults, uploads: uploads.data };
  const spec = earlier.data?.spec;

  return (
    <Stack px="sm" pb="md" gap="md">
      <ErrorAlert title="The comparison can't be set up" error={error} />
      <ErrorAlert title="The earlier comparison's choices could not be loaded" error={earlier.error} />
      {diagnostics.length > 0 && (
        <Section title={description ? "The job has type errors, but can still run" : "Fix the job before comparing it"}>
          <DiagnosticList jobId={job.id} diagnostics={diagnostics} />
          {!description && (
            <Button variant="default" w="fit-content" loading={check.isFetching} onClick={() => void check.refetch()}>
              Check again
            </Button>
          )}
        </Section>
      )}
      {basis && connections.data && !run.isLoading && !earlier.isLoading && !applied.isLoading ? (
        <ComparisonForm
          key={source}
          job={job}
          description={basis.description}
          uploads={basis.uploads}
          connections={connections.data}
          initial={spec ? formFromSpec(basis, spec) : formFromRun(basis, run.data?.setup, applied.data)}
        />
      ) : (
        !error && description !== null && <Loading />
      )}
    </Stack>
  );
}

export function JobComparePage(): ReactElement {
  const { job } = useJob();
  const from = Number(useSearchParams()[0].get("from")) || undefined;
  const { data, error } = useQuery(trpc.comparisons.list.queryOptions({ jobId: job.id }));
  const own = data?.filter(({ jobId }) => jobId === job.id);
  const presets = (
    <Anchor component={Link} to="/compare" size="xs">
      Presets and all others
    </Anchor>
  );
  return (
    <Box className="with-sidebar" p="sm" maw={1300} mx="auto" style={{ alignItems: "start" }}>
      <Panel title="New comparison" note="variants run one at a time, on identical input" style={{ overflow: "clip" }}>
        <NewComparison key={from} from={from} />
      </Panel>
      <Panel title="Saved" aside={presets}>
        <ErrorAlert title="The comparisons could not be loaded" error={error} />
        {own?.length === 0 ? (
          <EmptyState title="None of this job yet">Choose the variants and start. Each comparison is kept.</EmptyState>
        ) : (
          own && <ComparisonList comparisons={own} />
        )}
      </Panel>
    </Box>
  );
}
