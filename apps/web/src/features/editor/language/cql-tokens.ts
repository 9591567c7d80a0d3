/* CQL as it is while someone types: nothing here fails, and whatever is left open runs to the end of the text. */

export interface Token {
  kind: "comment" | "text" | "quoted" | "number" | "word" | "parameter" | "symbol";
  text: string;
  from: number;
  to: number;
}

/** Brackets and what is between them. `to` is Infinity if they aren't closed. */
export interface Group {
  kind: "(" | "[";
  from: number;
  to: number;
  parts: Part[];
}

export type Part = Token | Group;

const TOKEN = new RegExp(
  [
    /(?<comment>--[^\n\r]*|\/\*[^]*?(?:\*\/|$))/,
    /(?<text>'(?:[^']|'')*'?)/,
    /(?<quoted>"(?:[^"\n]|"")*"?|`[^`\n]*`?)/,
    /(?<number>(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)/,
    /(?<word>[\p{L}_][\p{L}\p{N}_$]*)/u,
    /(?<parameter>:(?!:)[\w$]*)/,
    /(?<symbol>::|\S)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

export function tokensOf(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map(({ 0: written, index, groups = {} }) => ({
    kind: Object.keys(groups).find((kind) => groups[kind] !== undefined) as Token["kind"],
    text: written,
    from: index,
    to: index + written.length,
  }));
}

export function isGroup(part: Part | undefined): part is Group {
  return part !== undefined && "parts" in part;
}

/** Whether a part is one of these lower-case words or symbols. */
export function is(part: Part | undefined, ...texts: string[]): boolean {
  return (part?.kind === "word" || part?.kind === "symbol") && texts.includes(part.text.toLowerCase());
}

/** A name without its quotes, or null for any other part. */
export function nameOf(part: Part | undefined): string | null {
  if (part?.kind === "quoted") return part.text.replace(/^.|["`]$/g, "").replaceAll('""', '"');
  return part?.kind === "word" ? part.text : null;
}

/** The statement that an offset is in, with its brackets nested. A Create starts one even without a semicolon. */
export function statementAt(tokens: readonly Token[], offset: number): Group {
  const code = tokens.filter(({ kind }) => kind !== "comment");
  const isBorder = (token: Token): boolean => is(token, ";", "create");
  const last = code.findLast((token) => isBorder(token) && token.to <= offset);
  const from = !last ? 0 : is(last, ";") ? last.to : last.from;
  const to = code.find((token) => isBorder(token) && token.to > offset)?.from ?? Infinity;
  const open: Group[] = [{ kind: "(", from, to, parts: [] }];
  for (const token of code.filter((each) => each.from >= from && each.from < to)) {
    const inner = open[open.length - 1];
    if (is(token, "(", "[")) {
      const group: Group = { kind: token.text as Group["kind"], from: token.from, to: Infinity, parts: [] };
      inner.parts.push(group);
      open.push(group);
    } else if (is(token, ")", "]") && open.length > 1) (open.pop() as Group).to = token.to;
    else inner.parts.push(token);
  }
  return open[0];
}

/** The statement, and each group within it that holds the offset, the innermost last. */
export function pathTo(group: Group, offset: number): Group[] {
  const inner = group.parts.filter(isGroup).find(({ from, to }) => from < offset && offset < to);
  return inner ? [group, ...pathTo(inner, offset)] : [group];
}

export function partsBefore({ parts }: Group, offset: number): Part[] {
  return parts.filter(({ to }) => to <= offset);
}
