/* Just enough of TypeScript's syntax to find a job's queries in text that may not parse. */

/** The inside of a string or template, without its quotes. */
export interface Literal {
  from: number;
  to: number;
  quote: string;
}

const STRING = /"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\[^])*'?/y;
const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/y;
const REGEXP = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//y;

export class TypeScriptText {
  readonly literals: Literal[] = [];
  /** The source at the same offsets, with comments and the insides of strings and regular expressions blank. */
  readonly code: string;

  constructor(readonly source: string) {
    const pieces: string[] = [];
    let previous = "";
    for (let at = 0; at < source.length;) {
      const char = source[at];
      const comment = this.match(COMMENT, at);
      const isString = "\"'`".includes(char);
      const hidden =
        comment ?? (isString ? this.literalAt(at) : /[\w$)\]]/.test(previous) ? null : this.match(REGEXP, at));
      pieces.push(hidden === null ? char : (comment ? "" : char).padEnd(hidden.length));
      if (!comment && /\S/.test(char)) previous = hidden ? ")" : char;
      at += hidden?.length ?? 1;
    }
    this.code = pieces.join("");
  }

  /** Where each argument of the call starts, given its opening bracket. Also for the entries of an object. */
  argumentsAt(open: number): number[] {
    const starts = [open + 1];
    for (let at = open + 1, depth = 1; at < this.code.length && depth > 0; at++) {
      const char = this.code[at];
      depth += Number("([{".includes(char)) - Number(")]}".includes(char));
      if (char === "," && depth === 1) starts.push(at + 1);
    }
    return starts.map((start) => start + Math.max(0, this.code.slice(start).search(/\S/)));
  }

  /** The keys of the object that is written at an offset, or that the constant there holds. */
  keysAt(offset: number): { key: string; valueAt: number }[] {
    const open = this.valueAt(offset);
    if (this.code[open] !== "{") return [];
    return this.argumentsAt(open).flatMap((start) => {
      const entry = /^([\w$]+)\s*(:\s*)?/.exec(this.code.slice(start, start + 200));
      return entry ? { key: entry[1], valueAt: start + (entry[2] ? entry[0].length : 0) } : [];
    });
  }

  /** The string that is written at an offset, or that the constant there holds. */
  literalOf(offset: number): Literal | undefined {
    const start = this.valueAt(offset);
    return this.literals.find(({ from }) => from === start + 1);
  }

  /** Follows a constant's name to its value. */
  valueAt(offset: number): number {
    const name = /^[\w$]+/.exec(this.code.slice(offset, offset + 200))?.[0].replaceAll("$", "\\$");
    const declared = name && new RegExp(`\\b(?:const|let)\\s+${name}\\s*(?::[^=;]*)?=\\s*`).exec(this.code);
    return declared ? declared.index + declared[0].length : offset;
  }

  /** The text from an offset to the end of its statement, with what is in brackets blank. */
  outlineFrom(start: number): string {
    let outline = "";
    for (let at = start, depth = 0; at < this.code.length; at++) {
      const char = this.code[at];
      if (")]}".includes(char)) depth--;
      if (depth < 0 || (depth === 0 && char === ";")) break;
      outline += depth === 0 ? char : " ";
      if ("([{".includes(char)) depth++;
    }
    return outline;
  }

  private match(pattern: RegExp, at: number): string | null {
    pattern.lastIndex = at;
    return pattern.exec(this.source)?.[0] ?? null;
  }

  private literalAt(start: number): string {
    const { source } = this;
    const quote = source[start];
    let end = start + 1;
    if (quote !== "`") end = start + (this.match(STRING, start) as string).length;
    else {
      for (let depth = 0; end < source.length && (depth > 0 || source[end] !== "`"); end++) {
        if (source[end] === "\\") end++;
        else if (source[end] === "{" && (depth > 0 || source[end - 1] === "$")) depth++;
        else if (source[end] === "}" && depth > 0) depth--;
      }
      end = Math.min(end + 1, source.length);
    }
    const isClosed = end > start + 1 && source[end - 1] === quote;
    this.literals.push({ from: start + 1, to: isClosed ? end - 1 : end, quote });
    return source.slice(start, end);
  }
}
