export const EXIT = {
  /** Every record was processed. */
  ok: 0,
  failed: 1,
  /** A wrong call, or a job that doesn't compile. */
  wrongCall: 2,
  /** Finished, but records were rejected, late or hit an error. */
  problems: 3,
  // As a shell reports these signals.
  SIGINT: 130,
  SIGPIPE: 141,
  SIGTERM: 143,
} as const;
