import type { Problem } from "@millrace/shared";
import type { PreviewInput, PreviewOutcome, StandIn } from "@millrace/shared/preview";
import type { CodeProblem } from "../../../common/diagnostic-list.tsx";

const list = new Intl.ListFormat("en");

function standInNote({ kind, operators }: StandIn): string {
  const names = list.format(operators);
  if (kind === "skipped-function")
    return `No function was called for ${names}: each event went on as if the call had found nothing.`;
  return `The SQL${names && ` of ${names}`} ran on a scratch SQLite database with only what prepareDatabase makes, and not on yours.`;
}

/** What a preview did that a run wouldn't. */
export function notesOf({ inputs, standIns }: PreviewOutcome): string[] {
  const unfed = inputs.filter(({ from }) => from === "nothing").map(({ name }) => name);
  return [
    ...standIns.map(standInNote),
    ...(unfed.length > 0 ? [`Without a generator or a file, ${list.format(unfed)} got no events.`] : []),
  ];
}

export function inputNote({ from, label }: PreviewInput): string {
  return from === "nothing"
    ? "without an input"
    : from === "file"
      ? `from the start of ${label}`
      : `from the generator ${label}`;
}

export function asCodeProblem(problem: Problem): CodeProblem {
  if (problem.kind === "error")
    return { message: `${problem.operator}: ${problem.message}\nEvent: ${problem.event}`, location: problem.location };
  const message =
    problem.kind === "late"
      ? `An event of ${problem.input} at ${problem.ts} came after ${problem.frontier}, and was late: ${problem.event}`
      : `${problem.file}, line ${problem.line}, was rejected: ${problem.field === null ? "" : `${problem.field}: `}${problem.cause}\n${problem.raw}`;
  return { message, location: null, isWarning: true };
}
