/** A string, a mark of punctuation, or a run of anything else. JSON stays text, so that numbers keep their digits. */
const TOKEN = /"(?:[^"\\]|\\.)*"|[{}[\],:]|[^"{}[\],:]+/g;

/** A line of JSON in pieces, each with whether the other line has something else in its place. */
export function differingParts(line: string, other: string | null): { text: string; differs: boolean }[] {
  const [own, others] = [line, other ?? line].map((text) => [...(text.match(TOKEN) ?? [])]);
  // With as many tokens, they pair up. Otherwise all between the common start and the common end differs.
  const first = own.findIndex((token, nth) => token !== others[nth]);
  const last = own.findLastIndex((token, nth) => token !== others[nth + others.length - own.length]);
  return own.map((token, nth) => ({
    text: (token === "," || token === ":") && !own.at(nth + 1)?.startsWith(" ") ? `${token} ` : token,
    differs: own.length === others.length ? token !== others[nth] : first >= 0 && first <= nth && nth <= last,
  }));
}
