import type { InvocationRecord, InvocationSettings } from "@millrace/shared";
import type { CallContext } from "../api/invocation.ts";
import type { EventContext } from "../api/operations.ts";
import { Misfit } from "../columns/conform.ts";
import type { Field } from "../columns/field.ts";
import type { InvocationPlan, ResultPlan } from "../plan/invocation-plan.ts";
import type { UserFunction } from "../plan/plan.ts";
import { pending, takeFailure } from "../user-code/failure.ts";
import { refusePromise } from "../user-code/plain-data.ts";
import { withPurityGuard } from "../user-code/purity.ts";
import { valueBinder } from "./bind-values.ts";
import { CallError } from "./call-error.ts";
import { callErrorOf, callFunction } from "./call-function.ts";
import { CircuitBreaker } from "./circuit-breaker.ts";
import type { DatabaseSession } from "./database-session.ts";
import type { Answer } from "./database.ts";
import type { OrderingKey } from "./dispatcher.ts";
import { replyReader, returnedReader, type ResultValues } from "./results.ts";
import { Retrier } from "./retrier.ts";
import type { StopSignal } from "./stop-signal.ts";

type Event = Readonly<Record<string, unknown>>;
type Target<Kind> = Extract<InvocationPlan["target"], { kind: Kind }>;

/** Makes one operator's calls, with all their attempts. */
export interface Caller {
  readonly target: InvocationRecord["target"];
  readonly retrier: Retrier;
  roundTripMs(): number;
  /** Rejects with a CallError if the call finally fails. */
  call(event: Event, context: EventContext, number: number): Promise<Answer<ResultValues>>;
}

export function sqlCaller(
  { sql, values }: Target<"sql">,
  result: ResultPlan,
  eventFields: readonly Field[],
  session: DatabaseSession,
): Caller {
  const bind = valueBinder(sql, eventFields);
  const read = replyReader(result);
  const retrier = session.retrier();
  return {
    target: session.database.kind,
    retrier,
    roundTripMs: () => session.database.roundTripMs,
    async call(event, context, number) {
      const bound = guarded(() => bind(event, values && (Object(callPure(values, event, context)) as Event)));
      try {
        const answer = await retrier.call((_, timeoutMs) =>
          session.execute(sql, bound, { id: context.id, number }, timeoutMs),
        );
        return fitted(read(answer.value), answer, sql.writes ? "the write took effect, but its result" : "the result");
      } catch (error) {
        if (!(error instanceof CallError && sql.writes && error.details.outcomeIsUnknown)) throw error;
        throw new CallError(error.kind, `${error.message}. The write may have taken effect`);
      }
    },
  };
}

export function functionCaller(
  { call }: Target<"function">,
  result: ResultPlan,
  settings: () => InvocationSettings,
  stop: StopSignal,
): Caller {
  const run = call as (event: Event, context: CallContext) => unknown;
  const read = returnedReader(result);
  const retrier = new Retrier(settings, new CircuitBreaker(), stop);
  return {
    target: "function",
    retrier,
    roundTripMs: () => 0,
    async call(event, { id, time }) {
      const answer = await retrier.call((attempt, timeoutMs) =>
        callFunction((context) => run(event, context), { id, time, attempt }, timeoutMs, stop),
      );
      // A getter of what was returned is the job's code too.
      return fitted(
        guarded(() => read(answer.value)),
        answer,
        "the result",
      );
    },
  };
}

/** Throws a CallError if the job's function gives no key. */
export function orderingKey(key: UserFunction, event: Event, context: EventContext): OrderingKey {
  const value = guarded(() => callPure(key, event, context));
  if (typeof value === "string" || typeof value === "number" || typeof value === "bigint") return value;
  const found = value === null ? "null" : typeof value;
  throw new CallError("permanent", `the key must be text, a number or a bigint, not ${found}`);
}

function callPure(apply: UserFunction, event: Event, context: EventContext): unknown {
  const value = withPurityGuard(() => (apply as (event: Event, context: EventContext) => unknown)(event, context));
  if (pending.failure) throw new TypeError(`abort("${takeFailure().reason}") was called outside a transaction`);
  refusePromise(value);
  return value;
}

function guarded<Value>(run: () => Value): Value {
  try {
    return run();
  } catch (thrown) {
    pending.failure = null;
    throw callErrorOf(thrown);
  }
}

function fitted(value: ResultValues | Misfit, { transactionMs }: Answer<unknown>, what: string): Answer<ResultValues> {
  if (value instanceof Misfit) throw new CallError("permanent", `${what} doesn't fit: ${value.cause}`);
  return { value, transactionMs };
}
