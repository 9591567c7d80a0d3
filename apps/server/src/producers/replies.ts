import type { EventAnswer, LookupAnswer, PostAnswer, Refused } from "@millrace/engine";
import { errorReply, type Reply } from "./messages.ts";

const REFUSALS: Record<Refused["reason"], number> = {
  invalid: 400,
  unknown: 404,
  conflict: 409,
  oversized: 413,
  busy: 429,
  unavailable: 503,
  unsettled: 503,
};

/** None is a 5xx, since sending the event again would change nothing. */
const OUTCOMES: Record<EventAnswer["outcome"], number> = {
  replied: 200,
  accepted: 202,
  filtered: 202,
  rejected: 422,
  late: 422,
  failed: 422,
};

export function replyToPost(answer: PostAnswer): Reply {
  if (answer.kind === "refused") return replyToRefusal(answer);
  const { events, isSingle, isRepeat } = answer;
  if (!isSingle) return { status: 200, body: `[${events.map(eventToJson).join(",")}]`, isRepeat };
  const [event] = events;
  const body = event.outcome === "replied" ? event.reply : eventToJson(event);
  return { status: OUTCOMES[event.outcome], body, outcome: event.outcome, isRepeat };
}

export function replyToLookup(answer: LookupAnswer): Reply {
  if (answer.kind === "refused") return replyToRefusal(answer);
  if (answer.row !== null) return { status: 200, body: answer.row, outcome: "found" };
  return { ...errorReply(404, "The table has no row with this key"), outcome: "missing" };
}

export function replyToRefusal({ reason, message }: Refused): Reply {
  return errorReply(REFUSALS[reason], message);
}

function eventToJson(event: EventAnswer): string {
  return event.outcome === "replied" ? `{"outcome":"replied","reply":${event.reply}}` : JSON.stringify(event);
}
