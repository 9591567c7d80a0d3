import { Box, Button, Group, NumberInput, Stack, Text, TextInput } from "@mantine/core";
import { useIsMutating, useMutation, useQuery } from "@tanstack/react-query";
import type { FlinkSetup, Job } from "millrace/router";
import { useState, type ReactElement, type ReactNode, type SyntheticEvent } from "react";
import { useNavigate } from "react-router";
import { refresh } from "../../api/live.ts";
import { client, trpc } from "../../api/trpc.ts";
import { DiagnosticList } from "../../common/diagnostic-list.tsx";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { saveFile } from "../../common/save-file.ts";
import { saveOrThrow, useDraft } from "../editor/use-draft.ts";
import { UPLOAD_KEY } from "../run-dialog/input-fields.tsx";
import { Section } from "../run-dialog/section.tsx";
import { flinkRunPath, useFlinkRuns } from "./flink-runs.ts";

interface FlinkFormProps {
  job: Job;
  /** The fields of inputs and sinks, and what they hold. That may throw. */
  children: ReactNode;
  bindings: () => Pick<FlinkSetup, "inputs" | "sinks">;
  onClose: () => void;
}

type Cluster = Pick<FlinkSetup, "address" | "sharedDir" | "parallelism">;

export function FlinkForm({ job, children, bindings, onClose }: FlinkFormProps): ReactElement {
  const navigate = useNavigate();
  const [{ source }, draft] = useDraft(job);
  const [edits, setEdits] = useState<Partial<Cluster>>({});
  const cluster: Cluster = { address: "localhost:8081", ...useFlinkRuns(job).data?.at(0)?.setup, ...edits };
  const change = (changes: Partial<Cluster>): void => setEdits({ ...edits, ...changes });
  const setupOf = (): FlinkSetup => ({ ...cluster, ...bindings() });
  const uploading = useIsMutating({ mutationKey: UPLOAD_KEY }) > 0;
  const { data: refusals } = useQuery({
    queryKey: ["flink refusals", job.id, source],
    queryFn: async () => (await client.flink.export.mutate({ jobId: job.id, source })).refusals,
  });
  const exporting = useMutation({
    async mutationFn() {
      const { sql, refusals } = await client.flink.export.mutate({ jobId: job.id, source, setup: setupOf() });
      if (sql === null) throw new Error(refusals[0].message);
      saveFile(`${job.name}.flink.sql`, sql);
    },
  });
  const submitting = useMutation({
    async mutationFn() {
      await saveOrThrow(draft);
      const run = await client.flink.start.mutate({ ...setupOf(), jobId: job.id });
      await refresh(trpc.flink.list.queryKey());
      await navigate(flinkRunPath(run));
      onClose();
    },
  });
  const isExport = exporting.submittedAt > submitting.submittedAt;
  const { error } = isExport ? exporting : submitting;

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    submitting.mutate();
  }

  if (refusals && refusals.length > 0) {
    return (
      <Section title="Flink can't compute this job with the same meaning">
        <DiagnosticList jobId={job.id} diagnostics={refusals} onOpen={onClose} />
      </Section>
    );
  }
  return (
    <form onSubmit={submit}>
      <Stack gap="md">
        <Section title="Cluster">
          <Group gap="xs" align="start">
            <TextInput
              label="REST address"
              required
              withAsterisk={false}
              flex={2}
              value={cluster.address}
              onChange={(event) => change({ address: event.currentTarget.value })}
            />
            <TextInput
              label="Shared folder"
              placeholder="Needed for a cluster on other machines"
              flex={3}
              value={cluster.sharedDir ?? ""}
              onChange={(event) => change({ sharedDir: event.currentTarget.value || undefined })}
            />
            <NumberInput
              label="Parallelism"
              placeholder="The cluster's"
              w={110}
              min={1}
              allowDecimal={false}
              hideControls
              value={cluster.parallelism ?? ""}
              onChange={(value) => change({ parallelism: typeof value === "number" ? value : undefined })}
            />
          </Group>
          <Text size="xs" c="dimmed">
            Files, archives and generated events are first written to the shared folder, unpaced. The only live source
            or sink is Kafka, for which Flink needs its connector.
          </Text>
        </Section>
        {children}
        <Group justify="end" gap="xs" className="dialog-actions">
          {error && (
            <Box w="100%">
              <ErrorAlert title={isExport ? "There is no Flink SQL" : "The job was not submitted"} error={error} />
            </Box>
          )}
          <Button variant="default" mr="auto" loading={exporting.isPending} onClick={() => exporting.mutate()}>
            Download Flink SQL
          </Button>
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" disabled={uploading} loading={submitting.isPending}>
            Submit to Flink
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
