import { Group, Text } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { useEffect, useRef, type MouseEvent, type ReactElement } from "react";
import { countOf, formatDuration } from "../../../common/format.ts";
import { TIME_PARTS, useCanvasColors } from "../../../common/palette.ts";
import { coverageOf } from "./lane-coverage.ts";
import type { Playback } from "./playback.ts";

const LANE_PX = { most: 22, least: 6, gap: 3, all: 130 };
/** Lanes thinner than this have no room for their names. */
const NAMED_LANE_PX = 14;
const TICK_PX = 4;
const LABEL_WIDTH_PX = 60;
const AXIS_SHARES = [0, 0.25, 0.5, 0.75, 1];

interface WorkerLanesProps {
  playback: Playback;
  timeUs: number;
  /** Of the axis, which replays side by side share. */
  endUs: number;
  onSeek: (timeUs: number) => void;
}

/** What each thread did over time, filled up to the playhead. */
export function WorkerLanes({ playback, timeUs, endUs, onSeek }: WorkerLanesProps): ReactElement {
  const { threads } = playback.trace;
  const { fill, failure } = useCanvasColors();
  const { ref, width } = useElementSize<HTMLDivElement>();
  const canvasRef = useRef<HTMLCanvasElement>(null);
  const lanePx = Math.max(LANE_PX.least, Math.min(LANE_PX.most, Math.floor(LANE_PX.all / threads)));

  useEffect(() => {
    const { trace, aborts } = playback;
    const canvas = canvasRef.current!;
    [canvas.width, canvas.height] = [Math.floor(width), trace.threads * lanePx];
    const pen = canvas.getContext("2d")!;
    const [heightPx, xOf] = [lanePx - LANE_PX.gap, (atUs: number): number => (atUs / endUs) * canvas.width];
    coverageOf(trace, endUs, canvas.width).forEach((coverage, thread) => {
      pen.fillStyle = fill;
      pen.fillRect(0, thread * lanePx, xOf(trace.durationUs), heightPx);
      const tops = new Float32Array(canvas.width).fill(thread * lanePx + heightPx);
      for (const { part, color } of TIME_PARTS) {
        if (part === "exploration") continue;
        pen.fillStyle = color;
        coverage[part].forEach((share, x) => pen.fillRect(x, (tops[x] -= share * heightPx), 1, share * heightPx));
      }
    });
    pen.fillStyle = failure;
    for (const step of aborts)
      pen.fillRect(
        Math.floor(xOf(trace.steps.endUs[step])),
        trace.steps.thread[step] * lanePx,
        1,
        Math.min(TICK_PX, heightPx),
      );
  }, [playback, endUs, width, lanePx, fill, failure]);

  function seek({ clientX, currentTarget }: MouseEvent): void {
    onSeek(((clientX - currentTarget.getBoundingClientRect().left) / width) * endUs);
  }

  return (
    <div>
      <Group gap={0} wrap="nowrap" align="stretch">
        <div style={{ width: LABEL_WIDTH_PX }} aria-hidden>
          {Array.from({ length: lanePx >= NAMED_LANE_PX ? threads : 0 }, (_, thread) => (
            <Text key={thread} size="xs" c="dimmed" h={lanePx} lh={`${lanePx - LANE_PX.gap}px`}>
              Thread {thread + 1}
            </Text>
          ))}
        </div>
        <div ref={ref} className="lanes" style={{ height: threads * lanePx }} onClick={seek}>
          <canvas ref={canvasRef} role="img" aria-label={`The lanes of ${countOf(threads, "thread")}`} />
          <div className="lanes-future" style={{ left: `${Math.min(100, (100 * timeUs) / endUs)}%` }} />
        </div>
      </Group>
      <Group justify="space-between" ml={LABEL_WIDTH_PX} aria-hidden>
        {AXIS_SHARES.map((share) => (
          <Text key={share} fz={11} c="dimmed">
            {formatDuration((share * endUs) / 1000)}
          </Text>
        ))}
      </Group>
    </div>
  );
}
