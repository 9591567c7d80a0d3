import { Anchor, Text } from "@mantine/core";
import type { TopologyNode } from "@millrace/shared";
import type { ReactElement } from "react";
import { truncate } from "../../common/format.ts";
import type { Verdict } from "./verdict.ts";

interface VerdictLineProps {
  verdict: Verdict;
  onChoose: (node: TopologyNode) => void;
}

export function VerdictLine({ verdict: { culprits, text }, onChoose }: VerdictLineProps): ReactElement {
  return (
    <Text role="note" aria-label="Bottleneck" size="xs" c={culprits.length > 0 ? undefined : "dimmed"} truncate>
      {culprits.length > 0 && (
        <>
          <Text span inherit c="orange" fw={600}>
            Bottleneck:
          </Text>{" "}
          <Anchor component="button" inherit fw={600} onClick={() => onChoose(culprits[0])}>
            {truncate(culprits.map(({ label }) => label).join(", "), 36)}
          </Anchor>{" "}
        </>
      )}
      {text}
    </Text>
  );
}
