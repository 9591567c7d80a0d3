export type TypeShape =
  | { readonly kind: "int" | "bigint" | "float" | "bool" | "text" | "timestamp" | "json" }
  | { readonly kind: "decimal"; readonly precision: number; readonly scale: number }
  | { readonly kind: "enum"; readonly values: readonly string[] }
  | { readonly kind: "list"; readonly element: TypeSpec }
  | { readonly kind: "struct"; readonly fields: readonly Field[] };

/** A column's type as plain data. `defaultValue` is undefined where there is none; a nullable column's is null. */
export type TypeSpec = TypeShape & { readonly nullable: boolean; readonly defaultValue: unknown };

export interface Field {
  readonly name: string;
  readonly type: TypeSpec;
  /** A record may lack it, but an input that lacks it altogether is refused. */
  readonly mustAppear?: boolean;
  /** A time that may be plain ticks: a bare number in it is taken as it is, whatever it looks like. */
  readonly mayBeTicks?: boolean;
  readonly renamedFrom?: string;
}

export function typeName(type: TypeSpec): string {
  return shapeName(type) + (type.nullable ? "?" : "");
}

function shapeName(type: TypeShape): string {
  switch (type.kind) {
    case "decimal":
      return `decimal(${type.precision}, ${type.scale})`;
    case "enum":
      return `enum(${type.values.map((value) => JSON.stringify(value)).join(", ")})`;
    case "list":
      return `list(${typeName(type.element)})`;
    case "struct":
      return `{ ${type.fields.map((field) => `${field.name}: ${typeName(field.type)}`).join(", ")} }`;
    default:
      return type.kind;
  }
}
