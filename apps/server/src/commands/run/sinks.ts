import { messageOf, rowMessages, UsageError, type DeadLetters, type Run, type SinkOptions } from "@millrace/engine";
import { parseSinkUrl, type SinkSpec, type SinkStatus } from "@millrace/shared";
import { countOf, formatCount } from "@millrace/shared/counts";
import type { ResultFile } from "../../result-file.ts";
import { STANDARD_STREAM } from "./flags/flags.ts";
import type { SinkFlags } from "./flags/sink-flags.ts";
import { withVariables } from "./flags/url-variables.ts";

type Print = (line: string) => void;

export function sinkSpecsOf({ sink = [] }: SinkFlags): SinkSpec[] {
  return sink.map((text) => {
    const [, output, url] = /^((?:(?!:\/\/)[^=])+)=(.*)$/s.exec(text) ?? [];
    if (output === undefined) throw new UsageError('--sink takes an output\'s name, then "=", then a path or URL');
    if (url === STANDARD_STREAM) throw new UsageError("Standard output is no sink. It gets the outputs that have none");
    try {
      return parseSinkUrl(output, withVariables(url));
    } catch (error) {
      throw new UsageError(`--sink ${output}: ${messageOf(error)}`);
    }
  });
}

export function sinkOptionsOf(
  flags: SinkFlags & { dataDir?: string },
  letters: Pick<ResultFile, "append"> | null,
  print: Print,
): SinkOptions {
  const sinks = sinkSpecsOf(flags);
  const lossy = sinks.find(({ whenFull, whenRefused }) => [whenFull, whenRefused].includes("dead-letter"));
  if (lossy && !letters && flags.dataDir === undefined)
    throw new UsageError(
      `--sink ${lossy.output}: its dead letters need a place. Give --dead-letters FILE or --data-dir`,
    );
  return {
    sinks,
    dropSinks: flags.dropSinks,
    onSinkTrouble: ({ name, label, state, lastError }) =>
      print(
        `sink ${name} (${label}) ${state === "retrying" ? `is being retried: ${lastError?.message}` : "works again"}`,
      ),
    onDeadLetters: letters ? (some) => letters.append(linesOf(some)) : undefined,
  };
}

/** Does what --resend and --discard-dead-letters ask, beside the job. If any of it fails, so does the run. */
export function startErrands(
  run: Run,
  { resend = [], discardDeadLetters = [] }: SinkFlags,
  print: Print,
): Promise<unknown> {
  const { sinks } = run;
  const resent = resend.map(async ({ name, rows }) => {
    const count =
      rows === "dead-letters"
        ? await sinks.resendDeadLetters(name)
        : await sinks.resend(name, rows.from, rows.to).then(() => rows.to - rows.from);
    print(`sink ${name}: ${countOf(count, "row")} sent again`);
  });
  const discarded = discardDeadLetters.map(async (name) =>
    print(`sink ${name}: ${countOf(await sinks.discardDeadLetters(name), "dead letter")} discarded`),
  );
  const done = Promise.all([...resent, ...discarded]);
  done.catch((error: Error) => run.abort(error));
  return done;
}

/** For the summary. */
export function sinkLine({ name, label, position, lag, deadLetters }: SinkStatus): string {
  const rest = [
    lag > 0 ? `, ${countOf(lag, "row")} waiting` : "",
    deadLetters > 0 ? `, ${countOf(deadLetters, "dead letter")}` : "",
  ];
  return `sink ${name} (${label}): at row ${formatCount(position)}${rest.join("")}\n`;
}

function linesOf(letters: DeadLetters): string {
  const opening = `{"sink":${JSON.stringify(letters.sink)},"reason":${JSON.stringify(letters.reason)},`;
  return rowMessages(letters, letters)
    .map((message) => `${opening}${message.slice(1)}\n`)
    .join("");
}
