import { Button, Checkbox, Group, NativeSelect, SegmentedControl, SimpleGrid, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { trpc } from "../../../api/trpc.ts";
import type { JobTraits } from "../../runs/job-traits.ts";
import { versionLabel } from "../../versions/version-label.ts";
import type { CompareForm } from "./compare-form.ts";
import { ValueList } from "./value-list.tsx";
import { kindsFor } from "./variant-kinds.ts";

type Variants = Pick<CompareForm, "kind" | "values">;

interface VariantFieldsProps extends Variants {
  job: { id: number; version: number };
  traits: JobTraits;
  onChange: (variants: Variants) => void;
}

export function VariantFields({ job, traits, kind, values, onChange }: VariantFieldsProps): ReactElement {
  const { data: versions = [] } = useQuery(trpc.versions.list.queryOptions({ jobId: job.id }));
  const kinds = kindsFor(traits);
  const { choices } = kind;
  const setValues = (chosen: readonly string[]): void => onChange({ kind, values: [...chosen] });
  const versionChoices = [
    { value: "", label: "The code as it is now" },
    ...versions.map((each) => ({ value: String(each.version), label: versionLabel(each) })),
  ];

  function choose(name: string): void {
    const chosen = kinds.find((other) => other.name === name)!;
    const earlier = versions.find(({ version }) => version !== job.version)?.version ?? "";
    onChange({ kind: chosen, values: name === "version" ? [String(earlier), ""] : [...chosen.suggested] });
  }

  return (
    <>
      <SegmentedControl
        aria-label="What to vary"
        data={kinds.map(({ name, label }) => ({ value: name, label }))}
        value={kind.name}
        onChange={choose}
        style={{ alignSelf: "start", maxWidth: "100%", overflowX: "auto" }}
      />
      {choices ? (
        <Group align="start" wrap="nowrap" mt={4}>
          <SimpleGrid role="group" aria-label={kind.label} cols={4} verticalSpacing={6} flex={1}>
            {choices.map((choice) => (
              <Checkbox
                key={choice}
                size="xs"
                label={choice}
                checked={values.includes(choice)}
                onChange={({ target }) =>
                  setValues(choices.filter((other) => (other === choice ? target.checked : values.includes(other))))
                }
              />
            ))}
          </SimpleGrid>
          <Button variant="default" w={90} onClick={() => setValues(values.length < choices.length ? choices : [])}>
            {values.length < choices.length ? "Tick all" : "Tick none"}
          </Button>
        </Group>
      ) : kind.name === "version" ? (
        <SimpleGrid cols={2} spacing="xs">
          {["First version", "Second version"].map((label, nth) => (
            <NativeSelect
              key={label}
              label={label}
              data={versionChoices}
              value={values[nth]}
              onChange={({ target }) => setValues(values.with(nth, target.value))}
            />
          ))}
        </SimpleGrid>
      ) : (
        <ValueList key={kind.name} label={kind.label} initial={values} onChange={setValues} />
      )}
      {new Set(values).size === 1 && (
        <Text size="xs" c="dimmed">
          One variant is compared with itself, which shows how large the noise is.
        </Text>
      )}
    </>
  );
}
