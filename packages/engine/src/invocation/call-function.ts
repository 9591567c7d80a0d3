import { performance } from "node:perf_hooks";
import type { CallContext } from "../api/invocation.ts";
import { messageOf } from "../errors.ts";
import { CallError, STOPPED, timedOut, type FailureKind } from "./call-error.ts";
import type { Answer } from "./database.ts";
import type { StopSignal } from "./stop-signal.ts";

const NETWORK_ERROR =
  /^(ECONN(REFUSED|RESET|ABORTED)|EPIPE|ETIMEDOUT|E(HOST|NET)(UNREACH|DOWN)|EAI_AGAIN|UND_ERR_(SOCKET|\w+_TIMEOUT))$/;

/** A signal is dear, so it is made only if the function asks for it or is given up. */
class AttemptContext implements CallContext {
  #controller: AbortController | undefined;

  constructor(
    readonly id: string,
    readonly time: number,
    readonly attempt: number,
  ) {}

  static abort(context: AttemptContext, reason: string): void {
    (context.#controller ??= new AbortController()).abort(new Error(reason));
  }

  get signal(): AbortSignal {
    return (this.#controller ??= new AbortController()).signal;
  }
}

/** One attempt at a job's async function. It settles at the time-out or the stop, even if the function never does. */
export function callFunction(
  run: (context: CallContext) => unknown,
  { id, time, attempt }: Omit<CallContext, "signal">,
  timeoutMs: number,
  stop: StopSignal,
): Promise<Answer<unknown>> {
  return new Promise((resolve, reject) => {
    const context = new AttemptContext(id, time, attempt);
    const settle = (): void => {
      clearTimeout(timer);
      stop.listeners.delete(onStop);
    };
    const giveUp = (error: CallError): void => {
      settle();
      reject(error);
      AttemptContext.abort(context, error.message);
    };
    const onStop = (): void => giveUp(STOPPED);
    const timer = setTimeout(() => giveUp(timedOut("silent", timeoutMs)), timeoutMs);
    stop.listeners.add(onStop);
    const startMs = performance.now();
    new Promise((resolveRun) => resolveRun(run(context))).then(
      (value) => {
        settle();
        resolve({ value, transactionMs: performance.now() - startMs });
      },
      (thrown: unknown) => {
        settle();
        reject(callErrorOf(thrown));
      },
    );
  });
}

/** A throw in the job's code as the failure of its call. */
export function callErrorOf(thrown: unknown): CallError {
  const { retryable, code, cause, stack } = Object(thrown) as Record<string, unknown>;
  // fetch hides the network's error in its cause.
  const isNetwork = [code, (Object(cause) as { code?: unknown }).code].some(
    (found) => typeof found === "string" && NETWORK_ERROR.test(found),
  );
  const kind: FailureKind =
    retryable === false ? "permanent" : isNetwork ? "unavailable" : retryable === true ? "conflict" : "permanent";
  return new CallError(kind, String(messageOf(thrown)), { stack: typeof stack === "string" ? stack : undefined });
}
