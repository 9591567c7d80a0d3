import { Button, Checkbox, Group, Stack, Text } from "@mantine/core";
import type { GraphPart, ReplaySettings } from "@millrace/shared";
import { IconColumns2 } from "@tabler/icons-react";
import type { BatchOverview } from "millrace/router";
import { useMemo, useState, type ReactElement } from "react";
import { useSearchParams } from "react-router";
import { EmptyState } from "../../../common/empty-state.tsx";
import { Legend } from "../../../common/legend.tsx";
import { Loading } from "../../../common/loading.tsx";
import { TIME_PARTS } from "../../../common/palette.ts";
import { describePart, PartControls } from "../graph/part-controls.tsx";
import { EDGE_LEGEND } from "../graph/tpg-explorer.tsx";
import { latestQuery, usePartNavigation } from "../graph/use-part.ts";
import { OperationPanel } from "../operation-panel.tsx";
import { findLandmark, stopsOf } from "./playback.ts";
import { PlayerControls } from "./player-controls.tsx";
import { ReplayFrame, ReplayPane } from "./replay-pane.tsx";
import { readReplays, writeReplays } from "./replay-query.ts";
import { SPEEDS, usePlayer } from "./use-player.ts";
import { useRecording } from "./use-recording.ts";

const LEGEND = [...EDGE_LEGEND, ...TIME_PARTS.filter(({ part }) => part !== "exploration")];

/** The same but for its handling of aborts, where it has one to change. */
function rivalOf({ strategy, threads }: ReplaySettings): ReplaySettings {
  const other = strategy.endsWith("eager") ? strategy.replace("eager", "lazy") : strategy.replace("lazy", "eager");
  return { strategy: other === strategy ? "signal/op/eager" : (other as ReplaySettings["strategy"]), threads };
}

/** One or two recorded executions of a batch, on one clock. */
export function ReplayView({ summary, part }: { summary: BatchOverview; part: GraphPart }): ReactElement {
  const [query, setQuery] = useSearchParams();
  const { view, follow } = usePartNavigation();
  const replays = readReplays(query);
  const setReplays = (changed: ReplaySettings[]): void =>
    setQuery(writeReplays(latestQuery(), changed), { replace: true });
  const recordings = [useRecording(summary.batch, replays[0]), useRecording(summary.batch, replays.at(1))];
  const [first, second] = recordings.map(({ playback }) => playback);
  const playbacks = useMemo(() => [first, second].filter((playback) => playback !== undefined), [first, second]);

  const [speed, setSpeed] = useState(SPEEDS[1]);
  const [stopsAtAll, setStopsAtAll] = useState(false);
  const shown = useMemo(() => new Set(part.vertices.map(({ id }) => id)), [part]);
  const stops = useMemo(() => stopsOf(playbacks, stopsAtAll ? null : shown), [playbacks, shown, stopsAtAll]);
  const player = usePlayer(playbacks, stops, speed);

  function jumpTo(kind: "aborts" | "rollbacks", direction: 1 | -1): (() => void) | undefined {
    const landmark = findLandmark(playbacks, kind, player.timeUs, direction);
    if (!landmark) return undefined;
    return () => {
      player.seek(landmark.timeUs);
      if (!shown.has(landmark.vertex)) follow({ kind: "around", transaction: landmark.transaction });
    };
  }

  const { statistics, transactions } = summary;
  const hasSelection = view.selected !== null && shown.has(view.selected);
  return (
    <Stack gap="sm" mih="calc(100dvh - 180px)">
      <Stack className="panel" gap={8} p="sm">
        <PlayerControls player={player} speed={speed} onSpeed={setSpeed} jumpTo={jumpTo} />
        <Group gap="sm" justify="space-between">
          <PartControls part={part} hottestKeys={statistics.hottestKeys} transactions={transactions} />
          <Group gap="sm">
            <Checkbox
              size="xs"
              label="Stop at operations not shown"
              checked={stopsAtAll}
              onChange={() => setStopsAtAll(!stopsAtAll)}
            />
            {replays.length === 1 && (
              <Button
                variant="default"
                leftSection={<IconColumns2 size={14} />}
                onClick={() => setReplays([...replays, rivalOf(replays[0])])}
              >
                Side by side
              </Button>
            )}
          </Group>
        </Group>
        <Group justify="space-between" style={{ gap: "2px 12px" }}>
          <Text size="xs" c="dimmed">
            {part.vertices.length > 0 && describePart(part, view.focus, statistics.operations)}
          </Text>
          <Legend items={LEGEND} />
        </Group>
      </Stack>
      <div className={hasSelection && replays.length === 1 ? "with-sidebar" : "replay-stack"} style={{ flex: 1 }}>
        <div className="batch-columns">
          {replays.map((settings, side) => {
            const { playback, problem, recordAgain } = recordings[side];
            return (
              <ReplayPane
                key={side}
                label={side === 0 ? "Replay" : "Second replay"}
                settings={settings}
                playback={playback}
                onChange={(changed) => setReplays(replays.with(side, changed))}
                onRecord={recordAgain}
                onClose={replays.length > 1 ? () => setReplays(replays.toSpliced(side, 1)) : undefined}
              >
                {playback ? (
                  <ReplayFrame playback={playback} part={part} player={player} endUs={stops[player.lastStop]} />
                ) : problem ? (
                  <EmptyState title="The batch could not be replayed">{problem}</EmptyState>
                ) : (
                  <Loading />
                )}
              </ReplayPane>
            );
          })}
        </div>
        <OperationPanel summary={summary} part={part} />
      </div>
    </Stack>
  );
}
