let guarded = false;

/** Runs code during which a job may not look at the clock or draw random numbers. */
export function withPurityGuard<Result>(run: () => Result): Result {
  const outer = guarded;
  guarded = true;
  try {
    return run();
  } finally {
    guarded = outer;
  }
}

/** False in the one kind of function that may be impure: the `call` of an invoke operator. */
export function isGuarded(): boolean {
  return guarded;
}

function refuseClock(call: string): void {
  if (guarded) throw new Error(`${call} would differ when the job is replayed: use context.time, the event's time`);
}

/** What `Math.random` means in a job's code. */
export function guardedRandom(): number {
  if (!guarded) return Math.random();
  throw new Error("Math.random() would differ when the job is replayed: hash context.id, or use a generator's draw");
}

function guardedNow(): number {
  refuseClock("Date.now()");
  return Date.now();
}

/** What `Date` means in a job's code. */
export const GuardedDate = new Proxy(Date, {
  get: (target, name): unknown => (name === "now" ? guardedNow : Reflect.get(target, name)),
  apply: (target): string => {
    refuseClock("Date()");
    return target();
  },
  construct: (target, values, newTarget): object => {
    if (values.length === 0) refuseClock("new Date()");
    return Reflect.construct(target, values, newTarget) as object;
  },
});
