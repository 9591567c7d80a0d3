const FIRST_WAIT_MS = 100;
const MAX_WAIT_MS = 30_000;
/** A process that lasts this long has got past whatever ended those before it. */
const HEALTHY_MS = 60_000;

/** Spaces the restarts of a job whose process keeps dying. */
export class BackOff {
  crashes = 0;

  constructor(private readonly maxCrashes: number) {}

  /** How long to wait after the crash of a process that lasted so long. Null once it is time to give up. */
  next(lastedMs: number): number | null {
    this.crashes = lastedMs >= HEALTHY_MS ? 1 : this.crashes + 1;
    return this.crashes < this.maxCrashes ? Math.min(MAX_WAIT_MS, FIRST_WAIT_MS * 2 ** (this.crashes - 1)) : null;
  }
}
