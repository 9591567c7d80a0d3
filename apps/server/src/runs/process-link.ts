/**
 * One end of a line between the server and one process of a run, for the traffic of producers. Unlike a request, a
 * message costs no timer and no promise. Messages arrive in order.
 */
export class ProcessLink {
  onMessage: (message: unknown) => void = () => {};
  /** On the server: the process is gone, and what it hasn't answered it never will. */
  onClose: () => void = () => {};

  constructor(readonly send: (message: unknown) => void) {}
}
