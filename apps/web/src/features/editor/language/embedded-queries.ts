import type { JobDescription, Queryable } from "@millrace/shared";
import { checkSyntax, type CqlDiagnostic, type SqlType } from "@millrace/shared/cql";
import { sameName } from "@millrace/shared/cql/binding/names";
import type { Surroundings } from "./cql-names.ts";
import { TypeScriptText, type Literal } from "./typescript-text.ts";

/** The CQL of one `query(name, columns, text, options)` call in a TypeScript job. */
export interface EmbeddedQuery extends Literal {
  /** At the same offsets as in the source, less `from`, with escapes undone and a 0 for each `${…}`. */
  text: string;
  /** Whether `text` is all that the job will pass, letter for letter. */
  isExact: boolean;
  surroundingsIn(description: JobDescription | null): Surroundings;
}

type Shape = Pick<Queryable, "columns" | "time">;

const KINDS = /^t\.(?:(int|bigint|float|bool|text|timestamp|json)\b|(enum)|decimal\(\s*(\d+)\s*,\s*(\d+))/;
/** The operators that change a stream's columns. */
const SHAPING = /\.\s*(stream|transact|invoke|query|map|flatMap)\s*\(/g;

export function embeddedQueriesOf(source: string): EmbeddedQuery[] {
  if (!source.includes("query")) return [];
  const script = new TypeScriptText(source);
  return [...script.code.matchAll(/\.\s*query\s*\(/g)].flatMap(({ 0: written, index }) => {
    const [nameAt, , textAt, optionsAt] = script.argumentsAt(index + written.length - 1) as (number | undefined)[];
    const literal = textAt !== undefined && script.literalOf(textAt);
    if (!literal) return [];
    const text = source
      .slice(literal.from, literal.to)
      .replace(/\\([^])|\$\{[^}]*\}/g, (found, escaped?: string) =>
        escaped === undefined ? "0".padEnd(found.length) : /\w/.test(escaped) ? "  " : ` ${escaped}`,
      );
    const surroundingsIn = (description: JobDescription | null): Surroundings => {
      const known = description?.queryable ?? [];
      const options = optionsAt === undefined ? [] : script.keysAt(optionsAt);
      const entriesOf = (option: string): { key: string; valueAt: number }[] =>
        options.filter(({ key }) => key === option).flatMap(({ valueAt }) => script.keysAt(valueAt));
      const aliases = [
        { name: "input", shape: shapeOf(script, chainStart(script, index), index, known) },
        ...entriesOf("from").map(({ key, valueAt }) => ({
          name: key,
          shape: shapeOf(script, valueAt, valueAt + script.outlineFrom(valueAt).split(",")[0].length, known),
        })),
      ].flatMap(({ name, shape }): Queryable[] =>
        shape ? [{ ...shape, name, yields: "stream", key: [], isView: false }] : [],
      );
      // It can't read itself, nor the queries after it.
      const own = known.findIndex(({ name, isView }) => isView && name === nameIn(script, nameAt as number));
      const earlier = own < 0 ? known : known.slice(0, own);
      return {
        readable: [...aliases, ...earlier.filter(({ name }) => !aliases.some((alias) => sameName(alias.name, name)))],
        parameters: [
          ...entriesOf("values").map(({ key }) => key),
          ...(description?.params.map(({ name }) => name) ?? []),
        ],
      };
    };
    const isExact =
      text === source.slice(literal.from, literal.to) &&
      standsAlone(script, textAt) &&
      standsAlone(script, literal.from - 1);
    return { ...literal, text, isExact, surroundingsIn };
  });
}

/** At offsets in the source. A text that is put together by code is left to the server, which runs that. */
export function syntaxErrorsIn(source: string): CqlDiagnostic[] {
  const texts = new Map(
    embeddedQueriesOf(source).flatMap(({ isExact, from, text }) => (isExact ? [[from, text]] : [])),
  );
  return [...texts].flatMap(([start, text]) =>
    checkSyntax(text).map((error) => ({ ...error, at: { from: start + error.at.from, to: start + error.at.to } })),
  );
}

/** Whether nothing is added to, or called on, the string or name at an offset. */
function standsAlone({ code }: TypeScriptText, offset: number): boolean {
  return /^(["'`]|[\w$]+)\s*[,;)]/.test(code.slice(offset));
}

function nameIn(script: TypeScriptText, offset: number): string | undefined {
  const literal = script.literalOf(offset);
  return literal && script.source.slice(literal.from, literal.to);
}

/** Where the chain of calls starts that has a dot at this offset. */
function chainStart({ code }: TypeScriptText, dot: number): number {
  let start = dot;
  for (let at = dot - 1, depth = 0; at >= 0; at--) {
    const char = code[at];
    if (depth === 0 && /\s/.test(char)) continue;
    const isJoined = at === start - 1 || code[start] === "." || char === ".";
    if (depth === 0 && !(isJoined && /[\w$.)]/.test(char))) break;
    depth += Number(")]}".includes(char)) - Number("([{".includes(char));
    start = at;
  }
  return start;
}

/** The columns of the stream that the chain of calls between two offsets gives. Null if it is no stream, or unknown. */
function shapeOf(
  script: TypeScriptText,
  from: number,
  to: number,
  known: readonly Queryable[],
  hops = 0,
): Shape | null {
  const call = [
    ...script
      .outlineFrom(from)
      .slice(0, to - from)
      .matchAll(SHAPING),
  ].at(-1);
  if (!call) {
    const declared = script.valueAt(from);
    return declared === from || hops > 20 ? null : shapeOf(script, declared, Infinity, known, hops + 1);
  }
  const [first, second] = script.argumentsAt(from + call.index + call[0].length - 1);
  const described = known.find(({ name }) => name === nameIn(script, first));
  if (described || !/stream|query|map/i.test(call[1])) return described ?? null;
  const columns = script.keysAt(/map/i.test(call[1]) ? first : second).flatMap(({ key, valueAt }) => {
    const [, kind, isEnum, precision, scale] = KINDS.exec(script.code.slice(valueAt, valueAt + 40)) ?? [];
    const shape = precision
      ? { kind: "decimal", precision: +precision, scale: +scale }
      : { kind: isEnum ? "text" : kind };
    return shape.kind ? { name: key, type: { ...shape, nullable: true } as SqlType } : [];
  });
  return { columns };
}
