import { Splitter } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import type { ReactElement, ReactNode } from "react";

const LEAST_PERCENT = 12;

interface SplitProps {
  /** Names the handle, and the place where its position is remembered. */
  label: string;
  orientation: "horizontal" | "vertical";
  firstPercent: number;
  /** The second pane's size while it holds something that needs room. That size is remembered apart. */
  roomyPercent?: number;
  children: [ReactNode, ReactNode];
}

/** Two panes, and a gap between them that can be dragged, or moved with the arrow keys. */
export function Split({ label, orientation, firstPercent, roomyPercent, children }: SplitProps): ReactElement {
  const [chosen, setChosen] = useLocalStorage<number | null>({
    key: `millrace-split ${label}${roomyPercent ? " roomy" : ""}`,
    defaultValue: null,
    getInitialValueInEffect: false,
  });
  const usual = roomyPercent ? 100 - roomyPercent : firstPercent;
  const first = chosen ?? usual;
  return (
    <Splitter
      className="split"
      orientation={orientation}
      lineSize={10}
      withHandle={false}
      sizes={[first, 100 - first]}
      onSizeChange={([size]) => setChosen(Number.parseFloat(String(size)))}
      getHandleProps={() => ({ "aria-label": label })}
    >
      <Splitter.Pane className="split-pane" defaultSize={usual} min={LEAST_PERCENT}>
        {children[0]}
      </Splitter.Pane>
      <Splitter.Pane className="split-pane" defaultSize={100 - usual} min={LEAST_PERCENT}>
        {children[1]}
      </Splitter.Pane>
    </Splitter>
  );
}
