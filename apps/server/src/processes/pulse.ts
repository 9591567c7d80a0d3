const BEATS = 0;
const IS_RESTING = 1;
/** 0 while there is none. */
const DEADLINE_MS = 2;
const BEAT_EVERY_MS = 50;
const LOOK_EVERY_MS = 100;

function overrunMessage(deadlineMs: number): string {
  return `A batch ran past its deadline of ${deadlineMs / 1000} s (--batch-deadline)`;
}

/** Lets another thread see that a job's thread is still taking turns. Each side makes one on the same cells. */
export class Pulse {
  constructor(readonly cells = new Int32Array(new SharedArrayBuffer(12))) {}

  /** On the job's thread, which from now on must come back to its event loop, or `beat`, within each deadline. */
  start(deadlineMs: number): void {
    Atomics.store(this.cells, DEADLINE_MS, Math.min(deadlineMs, 2 ** 31 - 1));
    setInterval(this.beat, BEAT_EVERY_MS).unref();
  }

  readonly beat = (): void => void Atomics.add(this.cells, BEATS, 1);

  /** No more of the job's code will run. */
  stop(): void {
    Atomics.store(this.cells, DEADLINE_MS, 0);
  }

  /** For a wait that is no fault of the job's, such as one for the reader of a pipe. */
  resting(wait: () => void): void {
    Atomics.store(this.cells, IS_RESTING, 1);
    try {
      wait();
    } finally {
      this.beat();
      Atomics.store(this.cells, IS_RESTING, 0);
    }
  }

  /** On the other thread. Silence is counted in looks, so the time that a machine sleeps doesn't count. */
  watch(onOverrun: (message: string) => void): NodeJS.Timeout {
    const { cells } = this;
    let [seen, silentMs] = [0, 0];
    const timer = setInterval(() => {
      const [beats, deadlineMs] = [Atomics.load(cells, BEATS), Atomics.load(cells, DEADLINE_MS)];
      const isExcused = deadlineMs === 0 || Atomics.load(cells, IS_RESTING) === 1;
      silentMs = beats === seen && !isExcused ? silentMs + LOOK_EVERY_MS : 0;
      seen = beats;
      if (silentMs <= deadlineMs) return;
      clearInterval(timer);
      onOverrun(overrunMessage(deadlineMs));
    }, LOOK_EVERY_MS);
    return timer;
  }
}
