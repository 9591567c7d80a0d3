import type { GeneratorChange, GeneratorInput, GeneratorStatus } from "@millrace/shared";
import { messageOf, UsageError } from "../../../errors.ts";
import type { Tuning } from "../entries.ts";
import type { EventMaker } from "./event-maker.ts";

/** Settings that were logged stay, so those that make the generator throw had better be refused. */
const TRIAL_EVENTS = 1000;

/** Works out and checks what a change to a running generator comes to. It holds no state: the stream's log does. */
export class GeneratorTuner {
  constructor(
    private readonly input: GeneratorInput,
    private readonly newMaker: () => EventMaker,
    private readonly name: string,
  ) {}

  /** A run that resumes with another rate than it was given before takes that one. */
  inForce(logged: Tuning | undefined): Tuning {
    const givenRate = this.input.rate ?? null;
    return logged?.givenRate === givenRate ? logged : { settings: {}, ...logged, rate: givenRate, givenRate };
  }

  status(logged: Tuning | undefined): GeneratorStatus {
    const { rate, settings, changedAfter } = this.inForce(logged);
    return { name: this.name, rate, settings: { ...this.input.settings, ...settings }, changedAfter };
  }

  /** Throws a UsageError unless the generator can go on from its first `made` events with this change. */
  changed(logged: Tuning | undefined, { rate, settings = {} }: GeneratorChange, made: number): Tuning {
    if (rate != null && !(rate > 0 && rate < Infinity))
      throw new UsageError("The rate must be above 0 events a second");
    const before = this.inForce(logged);
    const maker = this.newMaker();
    const merged = { ...maker.stillDeclared(before.settings), ...settings };
    maker.tune(merged);
    maker.made = made;
    const changesEvents = Object.keys(settings).length > 0;
    try {
      if (changesEvents) maker.next(made + TRIAL_EVENTS);
    } catch (error) {
      throw new UsageError(`These settings were tried, and not taken. ${messageOf(error)}`);
    }
    const changedAfter = before.changedAfter ?? (changesEvents ? made : undefined);
    return { ...before, changedAfter, settings: merged, rate: rate === undefined ? before.rate : rate };
  }

  /** Throws a UsageError if edited code can't take the settings that were logged. */
  check(logged: Tuning | undefined): void {
    if (!logged) return;
    const maker = this.newMaker();
    maker.tune(maker.stillDeclared(logged.settings));
  }
}
