import type { Track } from "millrace/bench";

/** A warm-up and some timed rounds, each a whole run over the same input. */
export function sameEachRound<Input>(input: Input, rounds: number): Track<Input> {
  return { warmUp: [input], stages: [{ name: "whole runs", segments: new Array<Input>(rounds).fill(input) }] };
}
