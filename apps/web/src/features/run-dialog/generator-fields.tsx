import { NumberInput, SimpleGrid } from "@mantine/core";
import type { GeneratorDescription } from "@millrace/shared";
import type { ReactElement } from "react";
import { formatCount } from "../../common/format.ts";
import { WHOLE_NUMBER } from "../runs/execution-fields.tsx";
import { ParameterFields } from "./parameter-fields.tsx";
import type { GeneratorForm } from "./run-form.ts";

interface GeneratorFieldsProps {
  generator: GeneratorDescription;
  canPace: boolean;
  value: GeneratorForm;
  onChange: (value: GeneratorForm) => void;
}

export function GeneratorFields({ generator, canPace, value, onChange }: GeneratorFieldsProps): ReactElement {
  return (
    <SimpleGrid cols={4} spacing="xs">
      <NumberInput
        label="Events"
        {...WHOLE_NUMBER}
        placeholder={formatCount(generator.events)}
        value={value.events}
        onChange={(events) => onChange({ ...value, events })}
      />
      {canPace && (
        <NumberInput
          label="Events a second"
          {...WHOLE_NUMBER}
          allowDecimal
          placeholder="As fast as possible"
          value={value.rate}
          onChange={(rate) => onChange({ ...value, rate })}
        />
      )}
      <NumberInput
        label="Seed"
        allowDecimal={false}
        hideControls
        placeholder="Default"
        value={value.seed}
        onChange={(seed) => onChange({ ...value, seed })}
      />
      <ParameterFields
        parameters={generator.settings}
        values={value.settings}
        onChange={(settings) => onChange({ ...value, settings })}
      />
    </SimpleGrid>
  );
}
