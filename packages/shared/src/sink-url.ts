import { sinkSpecSchema, type SinkSpec } from "./sinks.ts";
import { bytesOption, decodedOption, hasScheme, millisecondsOption, splitAt, splitOptions } from "./url-options.ts";

type Kind = SinkSpec["kind"];
type Option = readonly [field: string, read?: (text: string, name: string) => number];

const FORMS = "a file's path, postgres://…, http://…, https://…, kafka://… or nats://…";
const KINDS: readonly (readonly [RegExp, Kind])[] = [
  [/^postgres(ql)?:\/\//i, "postgres"],
  [/^https?:\/\//i, "webhook"],
  [/^kafkas?:\/\//i, "kafka"],
  [/^natss?:\/\//i, "jetstream"],
];

const COMMON_OPTIONS: Record<string, Option> = {
  name: ["name"],
  "max-bytes": ["maxBytes", bytesOption],
  "max-dead-bytes": ["maxDeadBytes", bytesOption],
  "keep-bytes": ["keepBytes", bytesOption],
  "when-full": ["whenFull"],
  "when-refused": ["whenRefused"],
  "when-ahead": ["whenAhead"],
  start: ["start"],
  "give-up": ["giveUpMs", millisecondsOption],
};
const OWN_OPTIONS: Record<Kind, Record<string, Option>> = {
  file: { format: ["format"] },
  postgres: { table: ["table"], schema: ["schema"], timeout: ["timeoutMs", millisecondsOption] },
  webhook: { header: ["headers"], batch: ["batchRows", Number], timeout: ["timeoutMs", millisecondsOption] },
  kafka: { key: ["key"] },
  jetstream: { key: ["key"], partitions: ["partitions", Number] },
};

/** Reads `DESTINATION#OPTION=VALUE&…`. Its errors never quote the URL, which may hold a password. */
export function parseSinkUrl(output: string, url: string): SinkSpec {
  const { address: destination, options } = splitOptions(url);
  const kind = KINDS.find(([scheme]) => scheme.test(destination))?.[1] ?? "file";
  if (kind === "file" && hasScheme(destination)) throw new Error(`a sink is ${FORMS}`);
  if (kind !== "file" && destination.includes("#"))
    throw new Error("after a # come options, as in #name=VALUE&start=oldest. Write any other # as %23");

  const known = new Map(Object.entries({ ...OWN_OPTIONS[kind], ...COMMON_OPTIONS }));
  const spec: Record<string, unknown> = { kind, output, [kind === "file" ? "path" : "url"]: destination };
  for (const [name, value] of options) {
    const [field, read] = known.get(name) ?? [];
    if (field === undefined) throw new Error(`the options of a ${kind} sink are ${[...known.keys()].join(", ")}`);
    const text = decodedOption(name, value);
    if (field === "headers") spec.headers = { ...(spec.headers as object), ...headerOf(text) };
    else if (field in spec) throw new Error(`${name} is given twice`);
    else spec[field] = read ? read(text, name) : text;
  }
  const checked = sinkSpecSchema.safeParse(spec);
  if (!checked.success) throw new Error(checked.error.issues[0].message);
  return checked.data;
}

function headerOf(text: string): Record<string, string> {
  if (!text.includes(":")) throw new Error("a header is given as header=NAME:VALUE");
  const [name, value] = splitAt(text, ":");
  return { [name]: value.replace(/^ +/, "") };
}
