import { NativeSelect, NumberInput } from "@mantine/core";
import { GRAPH_STRATEGIES, type Strategy } from "@millrace/shared/strategies";
import type { ReactElement } from "react";

/** Execution settings while they are typed: an empty number is a string. */
export interface ExecutionForm {
  strategy: Strategy;
  threads: number | string;
  batchSize: number | string;
}

const STRATEGY_GROUPS = [
  { group: "Chosen for each batch", items: ["adaptive"] },
  { group: "Graph: exploration / unit / aborts", items: [...GRAPH_STRATEGIES] },
  { group: "Baselines", items: ["serial", "tstream", "sstore"] },
];

export const WHOLE_NUMBER = { allowDecimal: false, allowNegative: false, thousandSeparator: ",", hideControls: true };

/** The server checks the ranges, and its message names the setting. */
export function toSettings({ strategy, threads, batchSize }: ExecutionForm): {
  strategy: Strategy;
  threads: number;
  batchSize: number;
} {
  return { strategy, threads: Number(threads), batchSize: Number(batchSize) };
}

interface ExecutionFieldsProps {
  value: ExecutionForm;
  onChange: (value: ExecutionForm) => void;
}

export function ExecutionFields({ value, onChange }: ExecutionFieldsProps): ReactElement {
  return (
    <>
      <NativeSelect
        label="Strategy"
        data={STRATEGY_GROUPS}
        value={value.strategy}
        onChange={(event) => onChange({ ...value, strategy: event.target.value as Strategy })}
      />
      <NumberInput
        label="Threads"
        {...WHOLE_NUMBER}
        value={value.threads}
        onChange={(threads) => onChange({ ...value, threads })}
      />
      <NumberInput
        label="Batch size"
        {...WHOLE_NUMBER}
        value={value.batchSize}
        onChange={(batchSize) => onChange({ ...value, batchSize })}
      />
    </>
  );
}
