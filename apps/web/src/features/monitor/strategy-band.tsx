import type { BatchRecord } from "@millrace/shared";
import { FIXED_STRATEGIES, type FixedStrategy } from "@millrace/shared/strategies";
import type { ReactElement } from "react";
import { formatCount } from "../../common/format.ts";
import { Band, bandColor } from "./band.tsx";

function strategyColor(strategy: FixedStrategy): string {
  return strategy === "serial" ? "#ced4da" : bandColor(FIXED_STRATEGIES.indexOf(strategy));
}

/** Lines up under a `BatchChart` of the same records. */
export function StrategyBand({ records }: { records: readonly BatchRecord[] }): ReactElement {
  const slots = records.map(({ id, strategy }) => ({
    choice: strategy,
    weight: 1,
    from: `batches ${formatCount(id)}`,
    to: formatCount(id),
  }));
  return <Band subject="Strategy" label="Strategy of each batch" slots={slots} colorOf={strategyColor} />;
}
