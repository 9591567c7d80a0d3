import type { DroppedPoint, WriteAnswer } from "@millrace/engine";
import { errorReply, type Reply } from "../messages.ts";
import { replyToRefusal } from "../replies.ts";

const MAX_LISTED = 10;
const MAX_QUOTED_LENGTH = 200;

/** Agents know "partial write" and "unable to parse" as signs that sending the points again is of no use. */
export function replyToWrite(answer: WriteAnswer, body: Uint8Array): Reply {
  if (answer.kind === "refused") return replyToRefusal(answer);
  const { taken, dropped, isRepeat } = answer;
  if (dropped.length === 0) return { status: 204, body: "", isRepeat };
  const listed = dropped.slice(0, MAX_LISTED);
  const lines = new TextDecoder().decode(body).split("\n", listed[listed.length - 1].line);
  const causes = listed.map((point) => describe(point, lines[point.line - 1].trim()));
  if (dropped.length > listed.length)
    causes.push(`and ${dropped.length - listed.length} more, which the run's problems list`);
  if (taken === 0 && dropped.every(({ outcome }) => outcome === "malformed"))
    return { ...errorReply(400, causes.join("\n")), isRepeat };
  return { ...errorReply(422, `partial write: ${causes.join("\n")} dropped=${dropped.length}`), isRepeat };
}

function describe({ line, outcome, cause }: DroppedPoint, text: string): string {
  if (outcome !== "malformed") return `line ${line}: ${cause}`;
  const shown = text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text;
  return `unable to parse '${shown}': ${cause} (line ${line})`;
}
