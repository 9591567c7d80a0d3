const TOKEN = /"(?:[^"\\]|\\.)*"|[^"]/gs;

/** The members of a JSON object, each value as JSON text with all its digits. Null for any other text, or one cut short. */
export function membersOf(json: string): [name: string, value: string][] | null {
  if (!json.startsWith("{") || !json.endsWith("}")) return null;
  const members: [string, string][] = [];
  let [depth, name, value] = [0, null as string | null, ""];
  for (const [token] of json.slice(1).matchAll(TOKEN)) {
    if (name === null) {
      if (token.startsWith('"')) name = JSON.parse(token) as string;
    } else if (depth === 0 && (token === "," || token === "}")) {
      members.push([name, value.slice(1)]);
      [name, value] = [null, ""];
    } else {
      if (token === "{" || token === "[") depth++;
      if (token === "}" || token === "]") depth--;
      value += token;
    }
  }
  return members;
}
