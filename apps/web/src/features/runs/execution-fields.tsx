import { NativeSelect, NumberInput, SimpleGrid } from "@mantine/core";
import type { ReactNode } from "react";
import { fieldsFor, type ExecutionForm } from "./execution-form.ts";
import type { JobTraits } from "./job-traits.ts";

export const WHOLE_NUMBER = { allowDecimal: false, allowNegative: false, thousandSeparator: ",", hideControls: true };

interface ExecutionFieldsProps {
  traits: JobTraits;
  columns: number;
  /** Settings that are decided elsewhere. */
  omit?: string[];
  value: ExecutionForm;
  onChange: (value: ExecutionForm) => void;
}

export function ExecutionFields({ traits, columns, omit = [], value, onChange }: ExecutionFieldsProps): ReactNode {
  const groups = fieldsFor(value, traits).map((fields) => fields.filter(({ name }) => !omit.includes(name)));
  return groups
    .filter((fields) => fields.length > 0)
    .map((fields) => (
      <SimpleGrid key={fields[0].name} cols={columns} spacing="xs" verticalSpacing={6}>
        {fields.map(({ name, label, hint, choices, isFractional = false }) =>
          choices ? (
            <NativeSelect
              key={name}
              label={label}
              title={hint}
              data={choices}
              value={value[name]}
              onChange={({ target }) => onChange({ ...value, [name]: target.value })}
            />
          ) : (
            <NumberInput
              key={name}
              label={label}
              title={hint}
              {...WHOLE_NUMBER}
              allowDecimal={isFractional}
              required
              withAsterisk={false}
              value={value[name]}
              onChange={(number) => onChange({ ...value, [name]: number })}
            />
          ),
        )}
      </SimpleGrid>
    ));
}
