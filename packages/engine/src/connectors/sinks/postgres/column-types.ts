import type { TypeSpec } from "../../../columns/field.ts";
import { formatText } from "../../../formats/index.ts";
import { SinkError } from "../sink-error.ts";

/** A column as PostgreSQL's catalog has it. For a domain, all but `declared` are of its base type. */
export interface TableColumn {
  readonly name: string;
  /** As in CREATE TABLE. */
  readonly declared: string;
  /** In the catalog: int8, varchar. */
  readonly typeName: string;
  /** For a cast, without a length, so that a value that is too long is refused and not cut. */
  readonly cast: string;
  /** The type's precision and scale, or -1. */
  readonly modifier: number;
  readonly isEnum: boolean;
  /** It is NOT NULL, and has no default. */
  readonly isRequired: boolean;
}

const LONE_SURROGATE = /\p{Cs}/u;
const MODIFIER_HEADER = 4;

export function sqlTypeOf(type: TypeSpec): string {
  switch (type.kind) {
    case "int":
    case "bigint":
      return "bigint";
    case "float":
      return "double precision";
    case "bool":
      return "boolean";
    case "decimal":
      return `numeric(${type.precision}, ${type.scale})`;
    case "timestamp":
      return "timestamptz";
    case "text":
    case "enum":
      return "text";
    default:
      return "jsonb";
  }
}

/** Whether the column holds each value exactly or else refuses it. One that would round doesn't. */
export function holdsExactly({ typeName, modifier, isEnum }: TableColumn, type: TypeSpec): boolean {
  if (typeName === "text" || typeName === "varchar") return true;
  // The low 11 bits are the scale, which may be negative.
  const scale = modifier < 0 ? Infinity : ((modifier - MODIFIER_HEADER) << 21) >> 21;
  switch (type.kind) {
    case "int":
    case "bigint":
      return ["int2", "int4", "int8"].includes(typeName) || (typeName === "numeric" && scale >= 0);
    case "float":
      return typeName === "float8" || (typeName === "numeric" && modifier < 0);
    case "bool":
      return typeName === "bool";
    case "decimal":
      return typeName === "numeric" && scale >= type.scale;
    case "timestamp":
      return ["timestamptz", "timestamp"].includes(typeName) && (modifier < 0 || modifier >= 3);
    case "text":
    case "enum":
      return isEnum || typeName === "uuid";
    default:
      return typeName === "jsonb" || typeName === "json";
  }
}

/** A value as PostgreSQL reads it. */
export function sqlTextOf(type: TypeSpec, value: unknown): string | null {
  if (value === null && (type.nullable || type.kind !== "json")) return null;
  if (type.kind === "float" && Object.is(value, -0)) return "-0";
  const text = formatText(type, value);
  if (type.kind === "timestamp" && !/^(?!0000)\d/.test(text)) {
    // PostgreSQL has no year 0 and no signed years.
    const year = new Date(value as number).getUTCFullYear();
    const rest = text.slice(text.indexOf("-", 1));
    return year > 0 ? `${year}${rest}` : `${String(1 - year).padStart(4, "0")}${rest} BC`;
  }
  if (typeof value === "string" && (text.includes("\0") || LONE_SURROGATE.test(text)))
    throw new SinkError("refused", "PostgreSQL's text can't hold a NUL character or half of a surrogate pair");
  return text;
}
