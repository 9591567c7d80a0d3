const MS_PER_UNIT: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** Takes `ADDRESS#OPTION=VALUE&…` apart. The options follow a `#`, since the query belongs to the address. */
export function splitOptions(url: string): { address: string; options: [name: string, value: string][] } {
  const [, address = url, fragment] = /^(.*?)#([a-z-]+=.*)$/s.exec(url) ?? [];
  return { address, options: fragment?.split("&").map((pair) => splitAt(pair, "=")) ?? [] };
}

/** A mistyped URL counts too: if it were taken for a path, messages would show its password. */
export function hasScheme(text: string): boolean {
  return /^([a-z][a-z\d+.-]+:\/\/|(jdbc|postgres|postgresql|https?|kafkas?|natss?|mqtts?):)/i.test(text);
}

export function splitAt(text: string, mark: string): [string, string] {
  const at = text.indexOf(mark);
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at + 1)];
}

export function decodedOption(name: string, value: string): string {
  try {
    return decodeURIComponent(value);
  } catch {
    throw new Error(`write a % in the value of ${name} as %25`);
  }
}

/** NaN for what is no size. */
export function bytesOf(text: string): number {
  const [, amount, prefix = "", binary] = /^(\d+(?:\.\d+)?) *(?:([kmgt])(i)?)?b?$/.exec(text.toLowerCase()) ?? [];
  return Math.floor(Number(amount) * (binary ? 1024 : 1000) ** ["", "k", "m", "g", "t"].indexOf(prefix));
}

export function bytesOption(text: string, name: string): number {
  const bytes = bytesOf(text);
  if (Number.isNaN(bytes)) throw new Error(`${name} is a size such as 1000000, 500MB or 2GiB`);
  return bytes;
}

export function millisecondsOption(text: string, name: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) *(ms|s|m|h)$/.exec(text) ?? [];
  if (amount === undefined) throw new Error(`${name} is a duration such as 500ms, 10s, 5m or 1h`);
  return Math.round(Number(amount) * MS_PER_UNIT[unit]);
}
