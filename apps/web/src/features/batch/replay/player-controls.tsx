import { ActionIcon, Button, Group, NativeSelect, Slider, Text, Tooltip } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import {
  IconChevronLeft,
  IconChevronRight,
  IconPlayerPauseFilled,
  IconPlayerPlayFilled,
  IconPlayerSkipBack,
  IconPlayerSkipForward,
} from "@tabler/icons-react";
import type { ReactElement } from "react";
import { countOf, formatCount } from "../../../common/format.ts";
import { SPEEDS, type Player } from "./use-player.ts";

interface PlayerControlsProps {
  player: Player;
  speed: number;
  onSpeed: (speed: number) => void;
  /** Gives what goes to the nearest abort or rollback in that direction, if there is one. */
  jumpTo: (kind: "aborts" | "rollbacks", direction: 1 | -1) => (() => void) | undefined;
}

/** Whether a key is the focused control's own to handle. */
function isTaken({ target, key, ctrlKey, metaKey, altKey, defaultPrevented }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || defaultPrevented || !(target instanceof Element)) return true;
  return target.closest(`input, select, textarea, [role=dialog]${key === " " ? ", button" : ""}`) !== null;
}

export function PlayerControls({ player, speed, onSpeed, jumpTo }: PlayerControlsProps): ReactElement {
  const { stop, lastStop, isPlaying, goTo, step, toggle } = player;
  const changeSpeed = (by: number): void => onSpeed(SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed);
  const [nextAbort, nextRollback] = [jumpTo("aborts", 1), jumpTo("rollbacks", 1)];
  const keys: Record<string, (() => void) | undefined> = {
    " ": toggle,
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    Home: () => goTo(0),
    End: () => goTo(lastStop),
    a: nextAbort,
    A: jumpTo("aborts", -1),
    r: nextRollback,
    R: jumpTo("rollbacks", -1),
    "+": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
  };
  useWindowEvent("keydown", (event) => {
    const action = keys[event.key];
    if (!action || isTaken(event)) return;
    event.preventDefault();
    action();
  });

  const buttons = [
    { label: "To the start", key: "Home", Icon: IconPlayerSkipBack },
    { label: "Step back", key: "ArrowLeft", hint: "←", Icon: IconChevronLeft },
    {
      label: isPlaying ? "Pause the replay" : "Play",
      key: " ",
      hint: "Space",
      Icon: isPlaying ? IconPlayerPauseFilled : IconPlayerPlayFilled,
    },
    { label: "Step forward", key: "ArrowRight", hint: "→", Icon: IconChevronRight },
    { label: "To the end", key: "End", Icon: IconPlayerSkipForward },
  ];
  return (
    <Group gap="sm" wrap="nowrap" role="group" aria-label="Player">
      <ActionIcon.Group>
        {buttons.map(({ label, key, hint = key, Icon }) => (
          <Tooltip key={key} label={`${label} (${hint})`}>
            <ActionIcon variant={key === " " ? "filled" : "default"} size={30} aria-label={label} onClick={keys[key]}>
              <Icon size={15} />
            </ActionIcon>
          </Tooltip>
        ))}
      </ActionIcon.Group>
      <Slider flex={1} size="sm" thumbLabel="Step" label={null} max={lastStop} value={stop} onChange={goTo} />
      <Text
        size="xs"
        c="dimmed"
        flex="none"
        ta="right"
        w={`${2 * formatCount(lastStop).length + 4}ch`}
        style={{ whiteSpace: "nowrap" }}
      >
        {formatCount(stop)} of {formatCount(lastStop)}
      </Text>
      <NativeSelect
        aria-label="Speed"
        flex="none"
        value={speed}
        data={SPEEDS.map((value) => ({ value: String(value), label: `${countOf(value, "step")}/s` }))}
        onChange={(event) => onSpeed(Number(event.target.value))}
      />
      <Button.Group>
        <Tooltip label="A, or Shift+A for the one before">
          <Button variant="default" disabled={!nextAbort} onClick={nextAbort}>
            Next abort
          </Button>
        </Tooltip>
        <Tooltip label="R, or Shift+R for the one before">
          <Button variant="default" disabled={!nextRollback} onClick={nextRollback}>
            Next rollback
          </Button>
        </Tooltip>
      </Button.Group>
    </Group>
  );
}
