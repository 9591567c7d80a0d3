import { ActionIcon, Box } from "@mantine/core";
import { clamp, useElementSize } from "@mantine/hooks";
import { IconFocusCentered, IconMinus, IconPlus } from "@tabler/icons-react";
import { useState, type ReactElement, type ReactNode } from "react";

/** A picture that would be smaller than this to fit scrolls instead, unless it is asked to fit. */
const READABLE_SCALE = 0.8;
const MAX_FITTED_SCALE = 1.1;
const SCALES = { min: 0.05, max: 3, step: 1.3 };

interface ZoomFrameProps {
  width: number;
  height: number;
  children: (scale: number) => ReactNode;
}

/** Fills its parent with a picture of this size. The wheel is left to scrolling, so buttons zoom. */
export function ZoomFrame({ width, height, children }: ZoomFrameProps): ReactElement {
  const { ref, ...room } = useElementSize<HTMLDivElement>();
  const [zoom, setZoom] = useState<number | "fit" | null>(null);
  const fitted = Math.min((room.width - 2) / width, (room.height - 2) / height, MAX_FITTED_SCALE);
  const scale = zoom === "fit" ? fitted : (zoom ?? Math.max(fitted, READABLE_SCALE));
  const zoomBy = (factor: number): void => setZoom(clamp(scale * factor, SCALES.min, SCALES.max));
  return (
    <Box ref={ref} pos="relative" flex={1} mih={220}>
      <div className="tpg-frame">{children(scale)}</div>
      <ActionIcon.Group pos="absolute" right={12} top={2}>
        <ActionIcon variant="default" size="sm" aria-label="Zoom out" onClick={() => zoomBy(1 / SCALES.step)}>
          <IconMinus size={13} />
        </ActionIcon>
        <ActionIcon variant="default" size="sm" aria-label="Zoom in" onClick={() => zoomBy(SCALES.step)}>
          <IconPlus size={13} />
        </ActionIcon>
        <ActionIcon
          variant={zoom === "fit" ? "light" : "default"}
          size="sm"
          aria-label="Fit to view"
          aria-pressed={zoom === "fit"}
          onClick={() => setZoom(zoom === "fit" ? null : "fit")}
        >
          <IconFocusCentered size={13} />
        </ActionIcon>
      </ActionIcon.Group>
    </Box>
  );
}

/** Scrolls the frame around an element, and not the page, until the element is well in view. */
export function revealInFrame(element: Element | null): void {
  const frame = element?.closest(".tpg-frame");
  if (!element || !frame) return;
  const [own, room] = [element.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (own.left < room.left || own.right > room.right)
    frame.scrollLeft += (own.left + own.right - room.left - room.right) / 2;
  if (own.top < room.top || own.bottom > room.bottom)
    frame.scrollTop += (own.top + own.bottom - room.top - room.bottom) / 2;
}
