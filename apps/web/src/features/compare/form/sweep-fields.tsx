import { NativeSelect, SimpleGrid } from "@mantine/core";
import type { JobDescription, Sweep } from "@millrace/shared";
import type { ReactElement } from "react";
import { fieldsFor } from "../../runs/execution-form.ts";
import { traitsOf } from "../../runs/job-traits.ts";
import { sweepName } from "../charts/sweep-axis.ts";
import { impliedSettings, type CompareForm } from "./compare-form.ts";
import { ValueList } from "./value-list.tsx";

const GROUPS: Record<Sweep["kind"], string> = {
  param: "Parameter of the job",
  generator: "Setting of the generator",
  input: "Generated input",
  setting: "Execution",
};

function keyOf({ kind, name }: Sweep): string {
  return `${kind}:${name}`;
}

/** What can be swept under the form's other choices, each without values. */
function sweepsFor({ run, kind }: CompareForm, description: JobDescription): Sweep[] {
  const generators = description.streams.flatMap(({ name, generators }) => {
    const input = run.inputs[name];
    return generators.filter((generator) => input.kind === "generator" && generator.name === input.name);
  });
  const generatorSettings = new Set(generators.flatMap(({ settings }) => settings.map(({ name }) => name)));
  const settings = fieldsFor({ ...run.execution, ...impliedSettings(kind) }, traitsOf(description)).flat();
  return [
    ...description.params.map(({ name }) => ({ kind: "param", name }) as const),
    ...[...generatorSettings].map((name) => ({ kind: "generator", name }) as const),
    ...(generators.length > 0 ? (["events", "interval"] as const) : []).map(
      (name) => ({ kind: "input", name }) as const,
    ),
    ...settings.filter(({ name }) => name !== kind.name).map(({ name }) => ({ kind: "setting", name }) as const),
  ].map((sweep) => ({ ...sweep, values: [] }));
}

/** The form without a sweep that its other choices no longer allow. */
export function withFittingSweep(form: CompareForm, description: JobDescription): CompareForm {
  const { sweep } = form;
  const fits = sweep === null || sweepsFor(form, description).some((other) => keyOf(other) === keyOf(sweep));
  return fits ? form : { ...form, sweep: null };
}

interface SweepFieldsProps {
  form: CompareForm;
  description: JobDescription;
  onChange: (sweep: Sweep | null) => void;
}

export function SweepFields({ form, description, onChange }: SweepFieldsProps): ReactElement {
  const { sweep } = form;
  const sweeps = sweepsFor(form, description);
  const groups = Object.entries(GROUPS).map(([kind, group]) => ({
    group,
    items: sweeps.filter((each) => each.kind === kind).map((each) => ({ value: keyOf(each), label: sweepName(each) })),
  }));
  return (
    <SimpleGrid cols={2} spacing="xs">
      <NativeSelect
        label="Repeat for each value of"
        data={[{ value: "", label: "Nothing" }, ...groups.filter(({ items }) => items.length > 0)]}
        value={sweep ? keyOf(sweep) : ""}
        onChange={({ target }) => onChange(sweeps.find((each) => keyOf(each) === target.value) ?? null)}
      />
      {sweep && (
        <ValueList
          key={keyOf(sweep)}
          label="Values"
          placeholder={keyOf(sweep) === "input:interval" ? "0 is full speed" : undefined}
          initial={sweep.values}
          onChange={(values) => onChange({ ...sweep, values })}
        />
      )}
    </SimpleGrid>
  );
}
