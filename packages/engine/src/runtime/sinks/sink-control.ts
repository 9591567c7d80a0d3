import type { SinkStatus } from "@millrace/shared";
import type { DeadLetterStore } from "../../connectors/outbox/dead-letters.ts";
import type { SinkRecord } from "../../connectors/outbox/records.ts";
import type { SinkRunner } from "../../connectors/outbox/sink-runner.ts";
import { UsageError } from "../../errors.ts";
import { isSameName } from "../../same-name.ts";
import { unknownName } from "../parameters.ts";
import type { DeadLetters, RunSinks } from "./sink-options.ts";

/** What a run's caller can ask of its sinks. */
export class SinkControl implements RunSinks {
  constructor(
    private readonly runners: readonly SinkRunner[],
    private readonly started: () => Promise<void>,
  ) {}

  status(): SinkStatus[] {
    return this.runners.map((runner) => runner.status());
  }

  async resend(name: string, from: number, to: number): Promise<void> {
    const runner = await this.find(name);
    const { oldest, position } = runner.status();
    if (oldest === null) {
      const wayOn = "To write the rows that the outbox has once more, add a sink with start=oldest";
      throw new UsageError(`${runner.title} takes each row exactly once. ${wayOn}`);
    }
    const end = Math.min(position, runner.route.outbox.end);
    if (!Number.isInteger(from) || !Number.isInteger(to) || from < oldest || from >= to || to > end) {
      const range = oldest < end ? `the rows ${oldest} to ${end - 1}` : "no rows";
      throw new UsageError(`${runner.title} can be sent ${range} again, and not ${from} to ${to - 1}`);
    }
    await runner.runErrand(() => runner.courier.resend(from, to));
  }

  async resendDeadLetters(name: string): Promise<number> {
    const runner = await this.find(name);
    return runner.runErrand(() => runner.courier.resendLetters());
  }

  async discardDeadLetters(name: string): Promise<number> {
    const runner = await this.find(name);
    const { letters, save } = runner.route;
    const discard = async (): Promise<number> => {
      const { length } = letters;
      letters.resolveBefore(letters.record.count);
      await save();
      return length;
    };
    return runner.runErrand(discard, { needsSink: false });
  }

  async *deadLetters(name: string): AsyncGenerator<DeadLetters> {
    const { record, letters } = (await this.find(name)).route;
    yield* deadLettersOf(record, letters);
  }

  private async find(name: string): Promise<SinkRunner> {
    await this.started();
    const names = this.runners.map(({ route }) => route.record.name);
    const at = names.findIndex((each) => isSameName(each, name));
    if (at < 0) throw unknownName("sink", name, names);
    return this.runners[at];
  }
}

export async function* deadLettersOf(record: SinkRecord, letters: DeadLetterStore): AsyncGenerator<DeadLetters> {
  const { name: sink, jobId, outputId: output } = record;
  for await (const { first, fields, rows, reason = "" } of letters.read())
    yield { sink, jobId, output, first, fields, rows, reason };
}
