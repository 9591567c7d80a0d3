// Node and browsers both have it, and this package takes its types from neither.
declare const URL: { canParse(url: string): boolean };

const POSTGRES = /^postgres(ql)?:\/\//i;
const SQLITE = /^sqlite:(?:\/\/)?(.+)$/is;
const FORMS = "postgres://USER:PASSWORD@HOST:PORT/DATABASE or sqlite:FILE";
/** A percent sign could be spelling "password". */
const SECRET_PARAMETER = /([?&][^=&]*(?:pass|%)[^=&]*=)([^&]*)/gi;
const HIDDEN = "***";

/** Why this is no database URL, or null if it is one. The answer never quotes it. */
export function databaseUrlProblem(url: string): string | null {
  if (SQLITE.test(url)) return null;
  if (!POSTGRES.test(url)) return `A database URL has the form ${FORMS}`;
  // An @ past the host means that a password has spilled into the path, where it would be taken for no secret.
  const isWhole = /^[^/]*\/\/[^/?#]*(\/[^?#@]*)?(\?([^=&#@]*=[^&#]*&?)*)?$/.test(url);
  // A URL may leave out the host, for a socket that `?host=` names.
  if (isWhole && URL.canParse(url.replace("@/", "@localhost/"))) return null;
  return `The database URL can't be read. Its form is ${FORMS}, with any of / ? # @ in the password percent-encoded`;
}

/** The file of a `sqlite:` URL; null for any other. */
export function sqlitePathOf(url: string): string | null {
  return SQLITE.exec(url)?.[1] ?? null;
}

/** The URL as it may be shown, with `***` for its password. Text that is no database URL is hidden whole. */
export function redactDatabaseUrl(url: string): string {
  if (databaseUrlProblem(url) !== null) return HIDDEN;
  if (SQLITE.test(url)) return url;
  return url.replace(/^([^/]*\/\/[^:/?]*:)[^/?]*@/, `$1${HIDDEN}@`).replace(SECRET_PARAMETER, `$1${HIDDEN}`);
}
