/** Shorter texts are no secret, and hiding them would garble the message. */
const SHORTEST_SECRET = 4;

/** Receivers quote requests back, as in "Cannot POST /PATH". This hides whatever of ours may be a secret. */
export function withoutSecrets(answer: string, url: URL, headers: Record<string, string> = {}): string {
  const login = Buffer.from(`${decoded(url.username)}:${decoded(url.password)}`).toString("base64");
  const parts = [...url.pathname.split("/"), ...url.search.split(/[?&=]/), url.username, url.password];
  const words = Object.values(headers).flatMap((value) => [value, ...value.split(" ")]);
  return [...parts, ...parts.map(decoded), ...words, url.username || url.password ? login : ""]
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length)
    .reduce((text, secret) => text.replaceAll(secret, "…"), answer);
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
