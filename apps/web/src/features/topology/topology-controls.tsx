import { ActionIcon, NativeSelect } from "@mantine/core";
import { IconArrowsMaximize, IconMinus, IconPlus } from "@tabler/icons-react";
import type { ReactElement, ReactNode } from "react";

const ZOOM_STEP = 1.25;
const ZOOMS = { least: 0.3, most: 2 };

interface PlanSelectProps {
  names: string[];
  withWhole: boolean;
  value: string | null;
  onChange: (name: string | null) => void;
}

export function PlanSelect({ names, withWhole, value, onChange }: PlanSelectProps): ReactNode {
  const data = [...(withWhole ? [{ value: "", label: "Whole plan" }] : []), ...names];
  return (
    names.length > 1 && (
      <NativeSelect
        aria-label="Plan of"
        maw={150}
        my={-4}
        fw={400}
        data={data}
        value={value ?? ""}
        onChange={({ target }) => onChange(target.value || null)}
      />
    )
  );
}

interface ZoomButtonsProps {
  zoom: number;
  onZoom: (zoom: number) => void;
  onEnlarge?: () => void;
}

export function ZoomButtons({ zoom, onZoom, onEnlarge }: ZoomButtonsProps): ReactElement {
  const zoomTo = (wanted: number): void => onZoom(wanted < ZOOMS.least || wanted > ZOOMS.most ? zoom : wanted);
  return (
    <ActionIcon.Group>
      <ActionIcon variant="default" size="sm" aria-label="Zoom out" onClick={() => zoomTo(zoom / ZOOM_STEP)}>
        <IconMinus size={13} />
      </ActionIcon>
      <ActionIcon variant="default" size="sm" aria-label="Zoom in" onClick={() => zoomTo(zoom * ZOOM_STEP)}>
        <IconPlus size={13} />
      </ActionIcon>
      {onEnlarge && (
        <ActionIcon variant="default" size="sm" aria-label="Enlarge" onClick={onEnlarge}>
          <IconArrowsMaximize size={13} />
        </ActionIcon>
      )}
    </ActionIcon.Group>
  );
}
