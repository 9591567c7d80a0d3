const QUOTE = 0x22;
const BACKSLASH = 0x5c;

/** The items of a JSON array that is known to be valid, each as its own text. `JSON.parse` would round long numbers. */
export function itemsOf(json: string): string[] {
  const parts: string[] = [];
  let [depth, start] = [0, 1];
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') at = endOfString(json, at);
    else if (character === "[" || character === "{") depth++;
    else if (character === "]" || character === "}") depth--;
    if (depth === 0 || (depth === 1 && (character === "," || character === ":"))) {
      if (at > start) parts.push(json.slice(start, at));
      start = at + 1;
    }
  }
  return parts;
}

/** As `itemsOf`, for an object. */
export function membersOf(json: string): Map<string, string> {
  const parts = itemsOf(json);
  const members = new Map<string, string>();
  for (let at = 0; at < parts.length; at += 2) members.set(JSON.parse(parts[at]) as string, parts[at + 1]);
  return members;
}

function endOfString(json: string, start: number): number {
  let at = start + 1;
  while (at < json.length && json.charCodeAt(at) !== QUOTE) at += json.charCodeAt(at) === BACKSLASH ? 2 : 1;
  return at;
}
