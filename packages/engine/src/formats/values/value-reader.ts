import { conform, Misfit } from "../../columns/conform.ts";
import type { TypeSpec } from "../../columns/field.ts";
import { OPEN_BRACE, OPEN_BRACKET } from "../bytes/ascii.ts";
import { decodeText, quoted, TextCache } from "../bytes/text.ts";
import { ABSENT, isString, JSON_NESTED, JSON_NULL, JSON_NUMBER, POINT_NOW, POINT_TIME, unescape } from "../cells.ts";
import { JsonScanner, whyNotJson } from "../json/json-scanner.ts";
import { MemberSplitter, splitItems } from "../json/json-splitter.ts";
import { BareTimes } from "./bare-times.ts";
import { Ambiguous, Conventions, type Convention } from "./convention.ts";
import { parseNumber, parsePlainNumber } from "./number-text.ts";
import { parseTime } from "./time-text.ts";

const TRUE = /^(?:true|t|yes|y|1)$/i;
const FALSE = /^(?:false|f|no|n|0)$/i;
export const NULL_WORD = /^(?:null|none|nan|na|#?n\/a|\\n|-)$/i;
const EPOCH_NUMBER = /^[+-]?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;

/** A parameter's text as a conformed value, or a Misfit. Empty text is null for a nullable type other than text. */
export function parseText(type: TypeSpec, text: string): unknown {
  const withoutDefault = { ...type, defaultValue: undefined };
  const value = new ValueReader(withoutDefault, "", new Conventions({ decimalMark: ".", timeUnit: "ms" })).fromText(
    text,
  );
  return value instanceof Ambiguous ? new Misfit(`${quoted(text)} is ambiguous: write it as YYYY-MM-DD`) : value;
}

/** Turns any cell into a conformed value of one type, or a Misfit. */
export class ValueReader {
  readonly convention: Convention;
  readonly bareTimes: BareTimes;
  readonly pointTimes: BareTimes;
  readonly texts = new TextCache();
  /** For a list's items, or for each of a struct's fields. */
  private readonly parts: ValueReader[] = [];
  private readonly members: MemberSplitter | null = null;

  constructor(
    private readonly type: TypeSpec,
    path: string,
    private readonly input: Conventions,
    mayBeTicks = false,
  ) {
    this.convention = input.of(type.kind === "timestamp" ? "date" : "number", path);
    this.bareTimes = new BareTimes("ms", input.options.timeUnit ?? (mayBeTicks ? "ms" : undefined), path, input);
    this.pointTimes = new BareTimes("ns", input.options.timeUnit, path, input);
    if (type.kind === "list") this.parts = [new ValueReader(type.element, `${path}[]`, input)];
    if (type.kind === "struct") {
      this.parts = type.fields.map((field) => new ValueReader(field.type, `${path}.${field.name}`, input));
      this.members = new MemberSplitter(type.fields.map(({ name }) => name));
    }
  }

  fromCell(bytes: Buffer, kind: number, start: number, end: number): unknown {
    const { type } = this;
    if (kind === ABSENT) return type.defaultValue === undefined ? new Misfit("it is missing") : type.defaultValue;
    if (kind === JSON_NULL) return type.kind === "json" ? null : this.nothing("it is null");
    if (kind === JSON_NESTED && type.kind !== "json" && type.kind !== "text") return this.fromNested(bytes, start, end);
    if (kind === POINT_NOW) return this.pointTimes.now(type);
    if (start === end && !isString(kind)) return this.nothing("it is empty");

    const text = unescape(kind, this.texts.decode(bytes, start, end));
    if (isString(kind) && type.kind === "json") return text;
    if (kind === POINT_TIME) return this.pointTimes.read(type, text);
    if (kind !== JSON_NUMBER || !isNumeric(type)) return this.fromText(text);
    return type.kind === "timestamp" ? this.bareTimes.read(type, text) : parsePlainNumber(type, text);
  }

  fromText(text: string): unknown {
    const { type } = this;
    if (type.kind === "text" || (type.kind === "enum" && type.values.includes(text))) return text;
    const trimmed = text.trim();
    if (trimmed === "") return this.nothing("it is empty");
    const value = this.parse(trimmed);
    return value instanceof Misfit && type.nullable && NULL_WORD.test(trimmed) ? null : value;
  }

  private parse(text: string): unknown {
    const { type, input, convention } = this;
    switch (type.kind) {
      case "text":
      case "enum":
        return conform(type, text);
      case "bool":
        return TRUE.test(text) || (FALSE.test(text) ? false : new Misfit(`${quoted(text)} is not true or false`));
      case "timestamp":
        if (EPOCH_NUMBER.test(text)) return this.bareTimes.read(type, text);
        return parseTime(text, input.options.dateOrder, convention);
      case "json":
      case "list":
      case "struct":
        return this.fromJsonText(text);
      default:
        return parseNumber(type, text, input, convention);
    }
  }

  private fromJsonText(text: string): unknown {
    const bytes = Buffer.from(text);
    const scanner = new JsonScanner();
    if (scanner.value(bytes, 0, bytes.length, 0) !== bytes.length) return new Misfit(whyNotJson(scanner, text));
    if (this.type.kind === "json") return conform(this.type, JSON.parse(text));
    return scanner.kind === JSON_NULL ? this.nothing("it is null") : this.fromNested(bytes, 0, bytes.length);
  }

  /** The bytes are valid JSON. They are walked, since JSON.parse would round the long numbers in them. */
  private fromNested(bytes: Buffer, start: number, end: number): unknown {
    const { type, parts, members } = this;
    if (type.kind === "list" && bytes[start] === OPEN_BRACKET) {
      const list: unknown[] = [];
      splitItems(bytes, start, end, (kind, from, to) => list.push(parts[0].fromCell(bytes, kind, from, to)));
      const bad = list.findIndex((item) => item instanceof Misfit);
      return bad < 0 ? Object.freeze(list) : within(`item ${bad}`, list[bad] as Misfit);
    }
    if (type.kind === "struct" && members && bytes[start] === OPEN_BRACE) {
      members.split(bytes, start, end);
      const { kinds, starts, ends } = members.cells;
      const record: Record<string, unknown> = {};
      for (let at = 0; at < parts.length; at++) {
        const member = parts[at].fromCell(bytes, kinds[at], starts[at], ends[at]);
        if (member instanceof Misfit) return within(type.fields[at].name, member);
        record[type.fields[at].name] = member;
      }
      return Object.freeze(record);
    }
    return new Misfit(`${quoted(decodeText(bytes, start, end))} is not of the type ${type.kind}`);
  }

  private nothing(cause: string): unknown {
    const { nullable, defaultValue } = this.type;
    if (nullable) return null;
    return defaultValue === undefined ? new Misfit(`${cause}, but a value is required`) : defaultValue;
  }
}

export function isNumeric({ kind }: TypeSpec): boolean {
  return kind === "int" || kind === "float" || kind === "bigint" || kind === "decimal" || kind === "timestamp";
}

function within(place: string, misfit: Misfit): Misfit {
  return new (misfit instanceof Ambiguous ? Ambiguous : Misfit)(`${place}: ${misfit.cause}`);
}
