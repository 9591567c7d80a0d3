import { ActionIcon, Alert, CloseButton, Group, NativeSelect, Stack, Text, Tooltip } from "@mantine/core";
import type { FixedStrategy, GraphPart, ReplaySettings } from "@millrace/shared";
import { FIXED_STRATEGIES } from "@millrace/shared/strategies";
import { IconRefresh } from "@tabler/icons-react";
import { useMemo, type ReactElement, type ReactNode } from "react";
import { countOf, formatCount, formatDuration } from "../../../common/format.ts";
import { describeStrategy } from "../explain-choice.ts";
import { NoOperations } from "../graph/tpg-explorer.tsx";
import { TpgPicture } from "../graph/tpg-picture.tsx";
import { usePartNavigation } from "../graph/use-part.ts";
import { MarkLegend, type Look } from "../graph/vertex-mark.tsx";
import type { Playback } from "./playback.ts";
import { MAX_REPLAY_THREADS } from "./replay-query.ts";
import { describeStep } from "./step-text.ts";
import type { Player } from "./use-player.ts";
import { WorkerLanes } from "./worker-lanes.tsx";

/** In the order of VertexState. */
const LOOKS: readonly Look[] = ["blocked", "ready", "executed", "aborted"];
const THREAD_COUNTS = Array.from({ length: MAX_REPLAY_THREADS }, (_, at) => at + 1);

interface ReplayPaneProps {
  label: string;
  settings: ReplaySettings;
  playback: Playback | undefined;
  onChange: (settings: ReplaySettings) => void;
  onRecord: () => void;
  onClose?: () => void;
  children: ReactNode;
}

export function ReplayPane({
  label,
  settings,
  playback,
  onChange,
  onRecord,
  onClose,
  children,
}: ReplayPaneProps): ReactElement {
  const { strategy, threads } = settings;
  return (
    <section className="panel" aria-label={label}>
      <Group gap="xs" px="sm" py={8} wrap="nowrap">
        <NativeSelect
          aria-label="Strategy"
          title={describeStrategy(strategy)}
          flex="none"
          value={strategy}
          data={FIXED_STRATEGIES}
          onChange={(event) => onChange({ threads, strategy: event.target.value as FixedStrategy })}
        />
        <NativeSelect
          aria-label="Threads"
          flex="none"
          disabled={strategy === "serial"}
          value={strategy === "serial" ? 1 : threads}
          data={THREAD_COUNTS.map((count) => ({ value: String(count), label: countOf(count, "thread") }))}
          onChange={(event) => onChange({ strategy, threads: Number(event.target.value) })}
        />
        <Text size="xs" c="dimmed" flex={1} lh={1.2}>
          {playback &&
            `${formatDuration(playback.trace.durationUs / 1000)} traced, ${formatCount(playback.trace.redone)}\u00a0redone`}
        </Text>
        <Tooltip label="Record again. Threads never meet quite the same way twice">
          <ActionIcon variant="default" size={30} aria-label="Record again" onClick={onRecord}>
            <IconRefresh size={15} />
          </ActionIcon>
        </Tooltip>
        {onClose && <CloseButton aria-label="Close this replay" onClick={onClose} />}
      </Group>
      {children}
    </section>
  );
}

interface ReplayFrameProps {
  playback: Playback;
  part: GraphPart;
  player: Player;
  endUs: number;
}

/** A replay as it stands at the playhead. */
export function ReplayFrame({
  playback,
  part,
  player: { timeUs, seek, isPlaying },
  endUs,
}: ReplayFrameProps): ReactElement {
  const { selected } = usePartNavigation().view;
  const { done, states, counts } = useMemo(() => playback.frameAt(timeUs), [playback, timeUs]);
  const isOver = timeUs >= playback.endUs;
  const shown = useMemo(() => new Set(part.vertices.map(({ id }) => id)), [part]);
  const touched = done > 0 && !isOver ? playback.touchedBy(done - 1).filter((id) => shown.has(id)) : [];
  const story = isOver
    ? "The batch has committed."
    : done > 0
      ? describeStep(playback, done - 1)
      : "No operation has run yet.";
  return (
    <>
      {!playback.trace.isFaithful && (
        <Alert color="red" mx="sm" p="xs">
          This replay ended otherwise than the batch&apos;s graph did. One of the job&apos;s functions is not pure.
        </Alert>
      )}
      {part.vertices.length === 0 ? (
        <NoOperations />
      ) : (
        <TpgPicture part={part} lookOf={({ id }) => LOOKS[states[id]]} selected={selected} highlighted={touched} />
      )}
      <Stack gap={6} px="sm" py={8} style={{ borderTop: "1px solid var(--line-color)" }}>
        <Text
          size="sm"
          role="status"
          aria-label="Last step"
          aria-live={isPlaying ? "off" : "polite"}
          title={story}
          className="replay-story"
        >
          {story}
        </Text>
        <div role="group" aria-label="States in the whole batch">
          <MarkLegend items={LOOKS.map((look, state) => [look, `${formatCount(counts[state])} ${look}`])} />
        </div>
        <WorkerLanes playback={playback} timeUs={timeUs} endUs={endUs} onSeek={seek} />
      </Stack>
    </>
  );
}
