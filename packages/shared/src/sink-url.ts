import { sinkSpecSchema, type SinkSpec } from "./sinks.ts";

type Kind = SinkSpec["kind"];
type Option = readonly [field: string, read?: (text: string) => number];

const FORMS = "a file's path, postgres://…, http://…, https://…, kafka://… or nats://…";
const KINDS: readonly (readonly [RegExp, Kind])[] = [
  [/^postgres(ql)?:\/\//i, "postgres"],
  [/^https?:\/\//i, "webhook"],
  [/^kafkas?:\/\//i, "kafka"],
  [/^natss?:\/\//i, "jetstream"],
];
const MS_PER_UNIT: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

const COMMON_OPTIONS: Record<string, Option> = {
  name: ["name"],
  "max-bytes": ["maxBytes", bytesOf],
  "keep-bytes": ["keepBytes", bytesOf],
  "when-full": ["whenFull"],
  "when-refused": ["whenRefused"],
  "when-ahead": ["whenAhead"],
  start: ["start"],
  "give-up": ["giveUpMs", millisecondsOf],
};
const OWN_OPTIONS: Record<Kind, Record<string, Option>> = {
  file: { format: ["format"] },
  postgres: { table: ["table"], schema: ["schema"], timeout: ["timeoutMs", millisecondsOf] },
  webhook: { header: ["headers"], batch: ["batchRows", Number], timeout: ["timeoutMs", millisecondsOf] },
  kafka: { key: ["key"] },
  jetstream: {},
};

/**
 * Reads `DESTINATION#OPTION=VALUE&…`. The options follow a `#`, since the query belongs to the destination. Throws an
 * Error that never quotes the URL, which may hold a password.
 */
export function parseSinkUrl(output: string, url: string): SinkSpec {
  const [, destination = url, fragment] = /^(.*?)#([a-z-]+=.*)$/s.exec(url) ?? [];
  const kind = KINDS.find(([scheme]) => scheme.test(destination))?.[1] ?? "file";
  if (kind === "file" && /^[a-z][a-z\d+.-]+:\/\//i.test(destination)) throw new Error(`a sink is ${FORMS}`);
  if (kind !== "file" && destination.includes("#"))
    throw new Error("after a # come options, as in #name=VALUE&start=oldest. Write any other # as %23");

  const known = new Map(Object.entries({ ...OWN_OPTIONS[kind], ...COMMON_OPTIONS }));
  const spec: Record<string, unknown> = { kind, output, [kind === "file" ? "path" : "url"]: destination };
  for (const pair of fragment?.split("&") ?? []) {
    const [name, value] = splitAt(pair, "=");
    const [field, read] = known.get(name) ?? [];
    if (field === undefined) throw new Error(`the options of a ${kind} sink are ${[...known.keys()].join(", ")}`);
    const text = decoded(name, value);
    if (field === "headers") spec.headers = { ...(spec.headers as object), ...headerOf(text) };
    else if (field in spec) throw new Error(`${name} is given twice`);
    else spec[field] = read ? read(text) : text;
  }
  const checked = sinkSpecSchema.safeParse(spec);
  if (!checked.success) throw new Error(checked.error.issues[0].message);
  return checked.data;
}

function splitAt(text: string, mark: string): [string, string] {
  const at = text.indexOf(mark);
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at + 1)];
}

function decoded(option: string, value: string): string {
  try {
    return decodeURIComponent(value);
  } catch {
    throw new Error(`write a % in the value of ${option} as %25`);
  }
}

function headerOf(text: string): Record<string, string> {
  if (!text.includes(":")) throw new Error("a header is given as header=NAME:VALUE");
  const [name, value] = splitAt(text, ":");
  return { [name]: value.replace(/^ +/, "") };
}

function bytesOf(text: string): number {
  const [, amount, prefix = "", binary] = /^(\d+(?:\.\d+)?) *(?:([kmgt])(i)?)?b?$/.exec(text.toLowerCase()) ?? [];
  if (amount === undefined) throw new Error("a size is written as 1000000, 500MB or 2GiB");
  return Math.floor(Number(amount) * (binary ? 1024 : 1000) ** ["", "k", "m", "g", "t"].indexOf(prefix));
}

function millisecondsOf(text: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) *(ms|s|m|h)$/.exec(text) ?? [];
  if (amount === undefined) throw new Error("a duration is written as 500ms, 10s, 5m or 1h");
  return Math.round(Number(amount) * MS_PER_UNIT[unit]);
}
