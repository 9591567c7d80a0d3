import { Button, Fieldset, NumberInput, Popover, SimpleGrid, Stack, Text } from "@mantine/core";
import type { GeneratorChange, GeneratorStatus, ParameterDescription } from "@millrace/shared";
import { IconWaveSine } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { RunDetail } from "millrace/router";
import { useState, type ReactElement, type ReactNode, type SyntheticEvent } from "react";
import { trpc } from "../../api/trpc.ts";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { ParameterFields } from "../run-dialog/parameter-fields.tsx";
import { WHOLE_NUMBER } from "./execution-fields.tsx";

interface GeneratorFormProps {
  run: RunDetail;
  stream: string;
  generator: GeneratorStatus;
  onDone: () => void;
}

function parametersOf({ run, stream, generator }: GeneratorFormProps): ParameterDescription[] {
  const generators = run.description?.streams.find(({ name }) => name === stream)?.generators;
  return generators?.find(({ name }) => name === generator.name)?.settings ?? [];
}

function GeneratorForm(props: GeneratorFormProps): ReactElement {
  const { run, stream, generator, onDone } = props;
  const parameters = parametersOf(props);
  const [rate, setRate] = useState<number | string>(generator.rate ?? "");
  const [values, setValues] = useState<Readonly<Record<string, string>>>(generator.settings);
  const changing = useMutation(trpc.runs.changeGenerator.mutationOptions({ onSuccess: onDone }));

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    const newRate = rate === "" ? null : Number(rate);
    const changed = parameters.flatMap(({ name, defaultText }) => {
      const textIn = (typed: typeof values): string => (Object.hasOwn(typed, name) ? typed[name] : (defaultText ?? ""));
      return textIn(values) === textIn(generator.settings) ? [] : [[name, textIn(values)] as const];
    });
    const change: GeneratorChange = {
      rate: newRate === generator.rate ? undefined : newRate,
      settings: Object.fromEntries(changed),
    };
    changing.mutate({ id: run.id, stream, ...change });
  }

  return (
    <form onSubmit={submit}>
      <Fieldset
        variant="unstyled"
        legend={`Stream ${stream}`}
        styles={{ legend: { fontWeight: 600, marginBottom: 4 } }}
      >
        <Stack gap="xs">
          <SimpleGrid cols={2} spacing="xs" verticalSpacing={6}>
            <NumberInput
              label="Events a second"
              {...WHOLE_NUMBER}
              allowDecimal
              placeholder="As fast as possible"
              value={rate}
              onChange={setRate}
            />
            <ParameterFields parameters={parameters} values={values} onChange={setValues} />
          </SimpleGrid>
          <ErrorAlert title="Not changed" error={changing.error} />
          <Button type="submit" loading={changing.isPending}>
            Apply
          </Button>
        </Stack>
      </Fieldset>
    </form>
  );
}

/** Changes the rate and the settings of a run's generators. Shows nothing unless one is at work. */
export function GeneratorSettings({ run }: { run: RunDetail }): ReactNode {
  const [opened, setOpened] = useState(false);
  const sources = (run.health?.sources ?? []).filter(({ generator, hasEnded }) => generator && !hasEnded);
  if (sources.length === 0 || (run.status !== "running" && run.status !== "paused")) return null;
  return (
    <Popover opened={opened} onChange={setOpened} trapFocus returnFocus position="bottom-end" shadow="md">
      <Popover.Target>
        <Button
          variant="default"
          flex="none"
          leftSection={<IconWaveSine size={14} />}
          onClick={() => setOpened(!opened)}
        >
          Change generator
        </Button>
      </Popover.Target>
      <Popover.Dropdown mah="60vh" style={{ overflowY: "auto" }}>
        <Stack gap="sm" w={340}>
          {sources.map(({ stream, generator }) => (
            <GeneratorForm
              key={stream}
              run={run}
              stream={stream}
              generator={generator!}
              onDone={() => setOpened(false)}
            />
          ))}
          <Text size="xs" c="dimmed">
            A change holds from the next event on{run.isDurable && ", and through restarts"}.
          </Text>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
