import { useEffect, useEffectEvent, useState } from "react";
import { countUpTo } from "./playback.ts";

/** In steps a second. */
export const SPEEDS = [1, 3, 10, 30, 100, 1000, 10_000];

export interface Player {
  timeUs: number;
  /** The last stop that has been reached, of `lastStop`. */
  stop: number;
  lastStop: number;
  isPlaying: boolean;
  /** Each of these pauses. */
  seek: (timeUs: number) => void;
  goTo: (stop: number) => void;
  step: (direction: 1 | -1) => void;
  toggle: () => void;
}

/** A playhead that moves from stop to stop, however much time lies between them. It rewinds when `recording` changes. */
export function usePlayer(recording: unknown, stops: Float64Array, speed: number): Player {
  const [state, setState] = useState({ recording, timeUs: 0, isPlaying: false });
  const { timeUs, isPlaying } = state.recording === recording ? state : { timeUs: 0, isPlaying: false };
  const lastStop = stops.length - 1;
  const stop = countUpTo(stops, timeUs) - 1;
  const seek = (to: number): void => setState({ recording, timeUs: Math.max(0, to), isPlaying: false });
  const goTo = (to: number): void => seek(stops[Math.max(0, Math.min(to, lastStop))]);

  const advance = useEffectEvent((count: number) =>
    setState((before) => {
      const to = Math.min(countUpTo(stops, before.timeUs) - 1 + count, lastStop);
      return before.isPlaying ? { ...before, timeUs: stops[to], isPlaying: to < lastStop } : before;
    }),
  );
  useEffect(() => {
    if (!isPlaying) return;
    let [lastMs, owed] = [performance.now(), 1];
    let frame = requestAnimationFrame(function tick() {
      // A hidden tab gets no frames, and shouldn't skip what it missed.
      owed += (Math.min(performance.now() - lastMs, 250) / 1000) * speed;
      lastMs = performance.now();
      if (owed >= 1) advance(Math.floor(owed));
      owed %= 1;
      frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying, speed]);

  return {
    timeUs,
    stop,
    lastStop,
    isPlaying,
    seek,
    goTo,
    step: (direction) => goTo(direction < 0 && stops[stop] < timeUs ? stop : stop + direction),
    toggle: () => setState({ recording, timeUs: stop === lastStop ? 0 : timeUs, isPlaying: !isPlaying }),
  };
}
