export type BrokerKind = "kafka" | "jetstream" | "mqtt";

/** What may follow the `?` of a broker's URL. All but `sasl`, `token` and `tls-name` name a file. */
const COMMON_SETTINGS = ["password-file", "tls-ca", "tls-cert", "tls-key", "tls-name"] as const;
const SASL_MECHANISMS = ["plain", "scram-sha-256", "scram-sha-512"] as const;
const BROKERS = {
  kafka: { scheme: "kafka", ports: [9092, 9093], topic: "TOPIC", settings: ["sasl"] },
  jetstream: { scheme: "nats", ports: [4222, 4222], topic: "SUBJECT", settings: ["token", "creds", "nkey"] },
  mqtt: { scheme: "mqtt", ports: [1883, 8883], topic: "FILTER", settings: [] },
} as const;
type Setting = (typeof COMMON_SETTINGS)[number] | (typeof BROKERS)[BrokerKind]["settings"][number];

/** A broker's URL, taken apart. It may hold a password. */
export interface BrokerAddress {
  readonly kind: BrokerKind;
  readonly servers: readonly { readonly host: string; readonly port: number }[];
  readonly usesTls: boolean;
  readonly user?: string;
  readonly password?: string;
  /** The topic, subject or filter. Empty if the URL names only the broker. */
  readonly topic: string;
  readonly settings: Readonly<Partial<Record<Setting, string>>>;
}

const PARTS = /^([a-z]+):\/\/(?:([^/?#]*)@)?([^/?#@]+)(?:\/([^?]*))?(?:\?(.*))?$/is;
const SERVER = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::(\d{1,5}))?$/i;

/** The kind of broker that a URL's scheme names, if any. An `s` at the scheme's end asks for TLS. */
export function brokerKindOf(url: string): BrokerKind | undefined {
  const scheme = /^(kafka|nats|mqtt)s?:\/\//i.exec(url)?.[1].toLowerCase();
  return scheme === "nats" ? "jetstream" : (scheme as BrokerKind | undefined);
}

/** Reads `SCHEME://USER:PASSWORD@HOST:PORT,HOST:PORT/TOPIC?SETTING=VALUE&…`. Its errors never quote the URL. */
export function parseBrokerUrl(url: string): BrokerAddress {
  const kind = brokerKindOf(url);
  if (kind === undefined) throw new Error("a broker's URL starts with kafka://, nats:// or mqtt://");
  const broker = BROKERS[kind];
  const unreadable = new Error(
    `the URL must be ${broker.scheme}://USER:PASSWORD@HOST:PORT/${broker.topic}, ` +
      "with any of / ? # @ % in the password or the path percent-encoded",
  );
  const decoded = (text: string): string => {
    try {
      return decodeURIComponent(text);
    } catch {
      throw unreadable;
    }
  };
  const [, scheme, login, hosts, path = "", query = ""] = PARTS.exec(url) ?? [];
  // An @ past the host means that a password has spilled into the path, where it would be taken for no secret.
  if (hosts === undefined || `${path}${query}`.includes("@")) throw unreadable;

  const known: readonly string[] = [...broker.settings, ...COMMON_SETTINGS];
  const settings: Record<string, string> = {};
  for (const pair of query === "" ? [] : query.split("&")) {
    const [, name = "", value] = /^([^=]*)=(.+)$/s.exec(pair) ?? [];
    if (!known.includes(name))
      throw new Error(`after the ? come NAME=VALUE for ${known.join(", ")}. Other options follow a #`);
    if (name in settings) throw new Error(`${name} is given twice`);
    settings[name] = decoded(value);
  }
  const usesTls = scheme.length > broker.scheme.length || Object.keys(settings).some((name) => name.startsWith("tls-"));
  const servers = hosts.split(",").map((server) => {
    const [, bracketed, host = bracketed, port = broker.ports[Number(usesTls)]] = SERVER.exec(server) ?? [];
    if (host === undefined || Number(port) < 1 || Number(port) > 65_535) throw unreadable;
    return { host, port: Number(port) };
  });
  const [, user, password] = /^([^:]+)?(?::(.*))?$/s.exec(login ?? "")?.map((part) => part && decoded(part)) ?? [];
  return checked({ kind, servers, usesTls, user, password, topic: decoded(path), settings });
}

function checked(address: BrokerAddress): BrokerAddress {
  const { kind, user, password, settings } = address;
  const hasPassword = password !== undefined || "password-file" in settings;
  if (password !== undefined && "password-file" in settings) throw new Error("give a password or password-file");
  if (hasPassword && user === undefined) throw new Error("a password needs a user, as in USER@HOST");
  if ("tls-cert" in settings !== "tls-key" in settings) throw new Error("tls-cert and tls-key go together");
  if (settings.sasl !== undefined && !SASL_MECHANISMS.some((name) => name === settings.sasl))
    throw new Error(`sasl must be one of ${SASL_MECHANISMS.join(", ")}`);
  if (kind === "kafka" && (user ?? settings.sasl) !== undefined && !hasPassword)
    throw new Error("logging in to Kafka takes a user and a password");
  return address;
}

/** A broker's URL with this topic, subject or filter as its path. */
export function withTopic(url: string, topic: string): string {
  const path = topic.replace(/[%?#@]/g, encodeURIComponent);
  return url.replace(/^([a-z]+:\/\/[^/?]*)[^?]*/i, (_, start: string) => `${start}/${path}`);
}

export function hostAndPort({ host, port }: BrokerAddress["servers"][number]): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}

/** The address as it may be shown: no login and no settings. */
export function brokerLabel({ kind, usesTls, servers, topic }: BrokerAddress): string {
  return `${BROKERS[kind].scheme}${usesTls ? "s" : ""}://${servers.map(hostAndPort).join(",")}${topic && `/${topic}`}`;
}
