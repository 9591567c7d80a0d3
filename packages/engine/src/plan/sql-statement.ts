/** A statement of a job's SQL, cut at its `:name` placeholders: `parts[0]`, `names[0]`, `parts[1]`, and so on. */
export interface SqlStatement {
  readonly parts: readonly string[];
  readonly names: readonly string[];
  /** Its keywords and unquoted names, in upper case. */
  readonly words: readonly string[];
  /** Those of them that are outside all brackets. */
  readonly outerWords: readonly string[];
}

const TOKEN = new RegExp(
  [
    /(?<space>\s+|--[^\n]*|\/\*.*?\*\/)/,
    /[eE]'(?:[^'\\]|\\.|'')*'|'[^']*'|"[^"]*"|`[^`]*`|\$(?<tag>[a-zA-Z_]\w*|)\$.*?\$\k<tag>\$|::/,
    // In `list[from:to]` the colon follows a word.
    /(?<!\w):(?<name>[\p{L}_][\p{L}\p{N}_]*)/u,
    /(?<word>[\p{L}_][\p{L}\p{N}_$]*)/u,
    // After another sign, @ ends one of PostgreSQL's operators.
    /(?<foreign>\$\w+|(?<=[\s=(,>])@[a-zA-Z_]\w*)/,
    /./,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gsu",
);
/** After these, ? stands for a value. Elsewhere it is one of PostgreSQL's operators. */
const BEFORE_VALUE =
  /^([-=(,<>+*/%|]|SELECT|WHERE|AND|OR|NOT|IS|I?LIKE|GLOB|MATCH|BETWEEN|CASE|WHEN|THEN|ELSE|LIMIT|OFFSET)$/i;
const TRANSACTION_CONTROL = ["BEGIN", "START", "COMMIT", "END", "ROLLBACK", "ABORT", "PREPARE"];
const WITH_BODY = ["TRIGGER", "FUNCTION", "PROCEDURE"];
const READS = ["SELECT", "WITH", "VALUES", "TABLE", "SHOW", "EXPLAIN"];
export const CHANGES = ["INSERT", "UPDATE", "DELETE", "MERGE"];

/** Reads one statement or a list of them. Throws a TypeError that says what to write instead. */
export function parseSql(sql: unknown): SqlStatement[] {
  const texts: unknown[] = Array.isArray(sql) ? sql : [sql];
  if (texts.length > 0 && texts.every((text) => typeof text === "string")) return texts.map(parseStatement);
  throw new TypeError("SQL must be text, or a list of texts. For an event's value, write :name in it");
}

export function isWrite({ words }: SqlStatement): boolean {
  const locksRows = words.some((word, at) => word === "FOR" && ["SHARE", "KEY"].includes(words[at + 1]));
  // INTO is for SQLite's REPLACE.
  return !READS.includes(words[0]) || locksRows || words.some((word) => [...CHANGES, "INTO"].includes(word));
}

/** The text with a database's own placeholders, which count from 1. */
export function sqlText({ parts }: SqlStatement, mark: "$" | "?"): string {
  return parts.reduce((text, part, at) => `${text}${mark}${at}${part}`);
}

function parseStatement(text: string): SqlStatement {
  const parts = [""];
  const [names, words, outerWords]: string[][] = [[], [], []];
  let depth = 0;
  let hasEnded = false;
  let previous = "";
  for (const { 0: token, groups = {} } of text.matchAll(TOKEN)) {
    const hasBody = words[0] === "CREATE" && outerWords.some((word) => WITH_BODY.includes(word));
    hasEnded ||= token === ";" && !hasBody;
    if (hasEnded && (token === ";" || groups.space)) continue;
    if (hasEnded) throw new TypeError('For several statements in one transaction, give a list: ["…", "…"]');
    // SQLite would take it for a placeholder, and bind it to NULL or to another's value.
    if (groups.foreign || (token === "?" && BEFORE_VALUE.test(previous))) {
      throw new TypeError(`Write :name in place of ${token}, with the name of a column or value`);
    }
    if (!groups.space) previous = token;
    if (groups.name) {
      names.push(groups.name);
      parts.push("");
      continue;
    }
    parts[parts.length - 1] += token;
    depth += Number(token === "(") - Number(token === ")");
    if (groups.word) words.push(token.toUpperCase());
    if (groups.word && depth === 0) outerWords.push(token.toUpperCase());
  }
  if (words.length === 0) throw new TypeError("A SQL statement can't be empty");
  if (TRANSACTION_CONTROL.includes(words[0])) {
    throw new TypeError(`Leave out ${words[0]}: the statements of a list run as one transaction`);
  }
  if (words[0] === "COPY" && words.some((word) => word === "STDIN" || word === "STDOUT")) {
    throw new TypeError("A call has no input or output to COPY: use INSERT or SELECT");
  }
  if (words[0] === "SET" && words[1] !== "LOCAL" && words[1] !== "CONSTRAINTS") {
    throw new TypeError("Write SET LOCAL: other calls share the connection");
  }
  return { parts, names, words, outerWords };
}
