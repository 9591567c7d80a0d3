import { formatOfPath, messageOf, UsageError } from "@millrace/engine";
import { parseBrokerUrl, PARTITION_PLACEHOLDER, withPartition } from "@millrace/shared";
import type { BrokerAddress, JobDescription } from "@millrace/shared";
import { splitOptions } from "@millrace/shared/url-options";
import { STANDARD_STREAM, type RunFlags } from "../run/flags/flags.ts";
import { withVariables } from "../run/flags/url-variables.ts";
import { sinkSpecsOf } from "../run/sinks.ts";
import { sourceSpecOf } from "../run/sources.ts";

/** The flags of the ordinary run that one partition is. */
export function flagsOfPartition(flags: RunFlags, partition: number): RunFlags {
  const inputs = [...(flags.input ?? [])].map(([name, text]): [string, string] => {
    const given = withPartition(expanded(`--input ${name}`, text), partition);
    const isKafka = sourceSpecOf(name, given)?.kind === "kafka";
    return [name, isKafka ? `${given}${given.includes("#") ? "&" : "#"}partition=${partition}` : given];
  });
  const sink = flags.sink?.map((text) =>
    text.replace(/(?<==).*/s, (given) => {
      const url = expanded("--sink", given);
      // Such a sink routes each row by its own key.
      return splitOptions(url).options.some(([name]) => name === "partitions") ? url : withPartition(url, partition);
    }),
  );
  const [, stuckIn, event] = /^(\d+):(.+)$/s.exec(flags.setAside ?? "") ?? [];
  if (flags.setAside !== undefined && event === undefined)
    throw new UsageError("For an instance, --set-aside takes PARTITION:EVENT, as the partition has named it");
  const setAside = Number(stuckIn) === partition ? event : undefined;
  return { ...flags, input: new Map(inputs), sink, setAside, threads: flags.threads ?? 1 };
}

/** Where each stream's partition 0 is. Refuses inputs that a partition's next owner couldn't go on with. */
export function brokerInputsOf(flags: RunFlags, { streams }: JobDescription): BrokerAddress[] {
  const given = [...(flags.input ?? [])];
  if (given.some(([, text]) => text === STANDARD_STREAM))
    throw new UsageError("An instance can't read standard input: any instance may have to read any partition's input");
  const addresses = streams.map(({ name }) => {
    const [, text] = given.find(([written]) => written.toLowerCase() === name.toLowerCase()) ?? [];
    const spec = text === undefined ? null : sourceSpecOf(name, text);
    if (spec?.kind !== "kafka" && spec?.kind !== "jetstream")
      throw new UsageError(
        `An instance reads each stream from a broker. Give --input ${name}=kafka://HOST/TOPIC or ${name}=nats://HOST/SUBJECT.{partition}`,
      );
    if (spec.kind === "kafka" && spec.partition !== undefined)
      throw new UsageError(
        `--input ${name}: the group decides which partitions an instance reads. Leave partition out`,
      );
    if (spec.kind === "jetstream" && !parseBrokerUrl(spec.url).topic.includes(PARTITION_PLACEHOLDER))
      throw new UsageError(`--input ${name}: each partition has its own subject. Put {partition} where its number is`);
    return parseBrokerUrl(withPartition(spec.url, 0));
  });
  if (new Set(addresses.map(({ kind }) => kind)).size !== 1)
    throw new UsageError("An instance's streams come either all from Kafka or all from JetStream");
  return addresses;
}

/** Refuses results that partitions can't write side by side. */
export function checkResults(flags: RunFlags, { outputs }: JobDescription): void {
  if (formatOfPath(flags.output ?? "") === "csv")
    throw new UsageError("An instance's --output is JSON Lines. For CSV use --sink OUTPUT=FILE-{partition}.csv");
  if (flags.resend?.some(({ rows }) => rows !== "dead-letters"))
    throw new UsageError("Each partition numbers its own rows, so an instance can --resend only dead-letters");
  const [firsts, seconds] = [0, 1].map((partition) => sinkSpecsOf(flagsOfPartition(flags, partition)));
  for (const [at, sink] of firsts.entries()) {
    if (JSON.stringify(sink) !== JSON.stringify(seconds[at])) continue;
    const { isRelation } = outputs.find(({ name }) => name.toLowerCase() === sink.output.toLowerCase()) ?? {};
    if (sink.kind === "file")
      throw new UsageError(`--sink ${sink.output}: a file has one writer. Put {partition} in its name`);
    if (sink.kind === "postgres" && isRelation)
      throw new UsageError(
        `--sink ${sink.output}: a table mirrors one partition's relation. Put {partition} in table=`,
      );
  }
}

function expanded(flag: string, text: string): string {
  try {
    return withVariables(text);
  } catch (error) {
    throw new UsageError(`${flag}: ${messageOf(error)}`);
  }
}
