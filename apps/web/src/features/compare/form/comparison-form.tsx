import { Button, Group, NativeSelect, NumberInput, SimpleGrid, Stack, Text } from "@mantine/core";
import type { Goal, JobDescription } from "@millrace/shared";
import { MIN_ROUNDS_FOR_WINNER } from "@millrace/shared/comparison";
import { useIsMutating, useMutation } from "@tanstack/react-query";
import type { Connection, Job, Upload } from "millrace/router";
import { useState, type ReactElement, type SyntheticEvent } from "react";
import { useNavigate } from "react-router";
import { client } from "../../../api/trpc.ts";
import { ErrorAlert } from "../../../common/error-alert.tsx";
import { countOf } from "../../../common/format.ts";
import { saveOrThrow, useDraft } from "../../editor/use-draft.ts";
import { UPLOAD_KEY } from "../../run-dialog/input-fields.tsx";
import { Section } from "../../run-dialog/section.tsx";
import { ExecutionFields, WHOLE_NUMBER } from "../../runs/execution-fields.tsx";
import { traitsOf } from "../../runs/job-traits.ts";
import { BusyWarning } from "../busy-warning.tsx";
import { comparisonPath } from "../paths.ts";
import { impliedSettings, missingStep, toSpec, type CompareForm } from "./compare-form.ts";
import { InputSections } from "./input-sections.tsx";
import { SweepFields, withFittingSweep } from "./sweep-fields.tsx";
import { VariantFields } from "./variant-fields.tsx";

const GOALS: { value: Goal; label: string }[] = [
  { value: "throughput", label: "Highest throughput" },
  { value: "latency", label: "Lowest p99 latency" },
  { value: "memory", label: "Least queue memory" },
];

interface ComparisonFormProps {
  job: Job;
  description: JobDescription;
  uploads: Upload[];
  connections: Connection[];
  initial: CompareForm;
}

function describeWork(form: CompareForm): string {
  const rounds = Number(form.rounds);
  const values = form.sweep ? ` at ${countOf(form.sweep.values.length, "value")}` : "";
  const caveat = rounds < MIN_ROUNDS_FOR_WINNER ? ` A winner needs ${MIN_ROUNDS_FOR_WINNER} rounds.` : "";
  return `${countOf(rounds, "round")} of ${Math.max(2, form.values.length)} variants${values}, after a warm-up. Sinks are off.${caveat}`;
}

export function ComparisonForm({ job, initial, ...known }: ComparisonFormProps): ReactElement {
  const { description } = known;
  const navigate = useNavigate();
  const [, draft] = useDraft(job);
  const [form, setForm] = useState(() => withFittingSweep(initial, description));
  const uploading = useIsMutating({ mutationKey: UPLOAD_KEY }) > 0;
  const update = (change: (now: CompareForm) => CompareForm): void =>
    setForm((now) => withFittingSweep(change(now), description));
  const set = (changes: Partial<CompareForm>): void => update((now) => ({ ...now, ...changes }));

  const starting = useMutation({
    async mutationFn() {
      await saveOrThrow(draft);
      const { version } = await client.jobs.get.query({ id: job.id });
      const { id } = await client.comparisons.start.mutate({ jobId: job.id, ...toSpec(form, description, version) });
      await navigate(comparisonPath(id));
    },
  });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    starting.mutate();
  }

  const traits = traitsOf(description);
  const implied = impliedSettings(form.kind);
  const decided = [
    form.kind.name,
    ...Object.keys(implied),
    ...(form.sweep?.kind === "setting" ? [form.sweep.name] : []),
  ];
  // What the user chose for the implied settings comes back with another kind of variant.
  const ownChoices = Object.fromEntries(Object.entries(form.run.execution).filter(([name]) => name in implied));
  const missing = missingStep(form, description);
  return (
    <form onSubmit={submit}>
      <Stack gap="md">
        <Section title="Variants">
          <VariantFields job={job} traits={traits} kind={form.kind} values={form.values} onChange={set} />
        </Section>
        <InputSections {...known} form={form} update={update} />
        <Section title="Sweep">
          <SweepFields form={form} description={description} onChange={(sweep) => set({ sweep })} />
        </Section>
        <Section title="For all variants">
          <ExecutionFields
            traits={traits}
            columns={4}
            omit={decided}
            value={{ ...form.run.execution, ...implied }}
            onChange={(execution) => set({ run: { ...form.run, execution: { ...execution, ...ownChoices } } })}
          />
          <SimpleGrid cols={4} spacing="xs">
            <NumberInput
              label="Rounds"
              {...WHOLE_NUMBER}
              required
              withAsterisk={false}
              value={form.rounds}
              onChange={(rounds) => set({ rounds })}
            />
            <NativeSelect
              label="The winner has"
              data={GOALS.filter(({ value }) => value !== "memory" || traits.queries)}
              value={form.goal}
              onChange={({ target }) => set({ goal: target.value as Goal })}
            />
          </SimpleGrid>
        </Section>
        <BusyWarning />
        <ErrorAlert title="The comparison did not start" error={starting.error} />
        <Group gap="xs" className="dialog-actions" mx={-12} px="sm" wrap="nowrap">
          <Text size="xs" c={missing ? "orange" : "dimmed"} flex={1}>
            {missing ?? describeWork(form)}
          </Text>
          <Button type="submit" disabled={uploading || missing !== undefined} loading={starting.isPending}>
            Start comparison
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
