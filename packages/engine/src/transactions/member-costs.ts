import { performance } from "node:perf_hooks";
import type { Program } from "./program/program.ts";

/** A cheap transaction by itself takes less time than the timing of it, so its member's next ones are timed with it. */
const LONGEST_SAMPLE = 32;

/** Estimates from timed samples how a group's time divides among its members, whose transactions run interleaved. */
export class MemberCosts {
  /** By member, since the start. Only their ratios mean anything. */
  readonly estimatedMs: Float64Array;
  private readonly counts: Int32Array;
  private readonly samplesMs: Float64Array;
  private state = 1;

  constructor(members: number) {
    this.estimatedMs = new Float64Array(members);
    this.counts = new Int32Array(members);
    this.samplesMs = new Float64Array(members);
  }

  /** One sample, which stands for `weight` like it. */
  add(member: number, sampleMs: number, weight: number): void {
    this.estimatedMs[member] += sampleMs * weight;
  }

  /** Does what `program.serial` does, and takes one sample of each member, so that a rare one isn't missed. */
  runSerially(program: Program, member: Int32Array, from: number, to: number): number {
    const { counts, samplesMs } = this;
    counts.fill(0);
    samplesMs.fill(0);
    for (let at = from; at < to; at++) counts[member[at]]++;
    const startMs = performance.now();
    const end = this.runSampling(program, member, from, to);
    this.addSamples(performance.now() - startMs, to - from);
    return end;
  }

  /** Scaling up would multiply the cost of taking a sample, and any pause within one. The whole time bounds both. */
  private addSamples(wholeMs: number, transactions: number): void {
    const { counts, samplesMs } = this;
    const scaledMs = samplesMs.reduce((sum, sampleMs, each) => sum + sampleMs * counts[each], 0);
    const excessMs = scaledMs > wholeMs ? (scaledMs - wholeMs) / transactions : 0;
    samplesMs.forEach((sampleMs, each) => {
      this.estimatedMs[each] += Math.min(Math.max(0, sampleMs - excessMs) * counts[each], wholeMs);
    });
  }

  private runSampling(program: Program, member: Int32Array, from: number, to: number): number {
    const skips = this.counts.map((count) => this.drawBelow(count));
    for (let at = from; at < to; at++) {
      if (skips[member[at]]-- !== 0) continue;
      if ((from = program.serial(from, at)) < at) return from;
      let end = at + 1;
      while (end < to && end - at < LONGEST_SAMPLE && member[end] === member[at]) end++;
      const startMs = performance.now();
      if ((from = program.serial(at, end)) < end) return from;
      this.samplesMs[member[at]] = (performance.now() - startMs) / (end - at);
    }
    return program.serial(from, to);
  }

  private drawBelow(count: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) & 0x3fffffff;
    return Math.floor((this.state / 0x40000000) * count);
  }
}
