import { MovingMean } from "./averages.ts";

/** STSI is chosen only once i is this many times t + d, and kept until i is down to t + d. */
const MARGIN = 1.5;
/** So many waiting events are a burst, whatever the mean interval says. */
const BURST = 4;
/** A gap between events counts as at most so many times t + d, lest one pause outweigh the busy stream around it. */
const LONGEST_GAP = 4;
const FIRST_PATIENCE = 32;
const MOST_PATIENCE = 4096;

/**
 * Chooses between STSI and OPATSI, which both keep order.
 *
 * By equation 3, overlapping calls saves (N − 1)(t + d − i) while i ≤ t + d, and nothing beyond. Needless overlap
 * costs little and needless waiting much, so OPATSI comes first and comes back at once, while STSI must look right
 * for `patience` calls on end. Each short-lived spell of STSI doubles the patience.
 */
export class AdaptiveScheme {
  scheme: "stsi" | "opatsi" = "opatsi";
  reason = "Calls overlap until i has stayed well above t + d";
  switches = 0;
  private readonly interval = new MovingMean();
  private callMs = 0;
  private patience = FIRST_PATIENCE;
  /** Under STSI, the calls since it was chosen. Under OPATSI, the calls on end for which STSI looked right. */
  private streak = 0;

  noteGap(gapMs: number): void {
    this.interval.add(Math.min(gapMs, LONGEST_GAP * this.callMs));
  }

  /** Tells of an answered call, with the mean of t + d. */
  noteCall(callMs: number): void {
    const intervalMs = this.interval.value;
    this.callMs = callMs;
    if (this.scheme === "stsi") {
      this.streak++;
      if (intervalMs <= callMs) this.overlap("i fell below t + d, so overlapping calls saves time");
      return;
    }
    this.streak = intervalMs > MARGIN * callMs ? this.streak + 1 : 0;
    if (this.streak >= this.patience) this.choose("stsi", "i is well above t + d, so overlapping calls saves nothing");
  }

  /** Tells how many events wait for their call to start. */
  noteBacklog(events: number): void {
    if (events < BURST) return;
    if (this.scheme === "stsi") this.overlap("Events were piling up behind one call");
    else this.streak = 0;
  }

  private overlap(reason: string): void {
    this.patience = this.streak > MOST_PATIENCE ? FIRST_PATIENCE : Math.min(2 * this.patience, MOST_PATIENCE);
    this.choose("opatsi", reason);
  }

  private choose(scheme: AdaptiveScheme["scheme"], reason: string): void {
    this.scheme = scheme;
    this.reason = reason;
    this.switches++;
    this.streak = 0;
  }
}
