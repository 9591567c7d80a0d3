import { executionSettingsSchema } from "@millrace/shared";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { inputBindingSchema, sinkBindingSchema } from "../../../dist/api/binding-schemas.js";
import { appRouter } from "../../../dist/api/router.js";
import { runSetupSchema } from "../../../dist/api/setup-schemas.js";

const BOUNDS = ["minimum", "exclusiveMinimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "format"];

/** Many inputs have these, so each is written out once. */
const SHARED = Object.entries({
  InputBinding: inputBindingSchema,
  SinkBinding: sinkBindingSchema,
  RunSetup: runSetupSchema,
  Settings: executionSettingsSchema.partial(),
}).map(([name, schema]) => [name, jsonSchemaOf(schema)] as const);

/** Each procedure, and a line for each field of its input. */
export function procedureFacts(): string[] {
  const procedures = Object.entries(appRouter._def.procedures).flatMap(([name, { _def: procedure }]) => [
    `${name} is a ${procedure.type}${procedure.inputs.length === 0 ? " without input" : ""}`,
    ...procedure.inputs.flatMap((schema) => factsOf(jsonSchemaOf(schema), `${name} input`)),
  ]);
  return [...procedures, ...SHARED.flatMap(([name, schema]) => shapeFacts(schema, name))];
}

function jsonSchemaOf(schema) {
  const { $schema, ...described } = z.toJSONSchema(schema, { io: "input" });
  return described;
}

function factsOf({ default: usual, ...schema }, path: string): string[] {
  const shared = SHARED.find(([, each]) => isDeepStrictEqual(each, schema));
  return [
    ...(usual === undefined ? [] : [`${path} defaults to ${JSON.stringify(usual)}`]),
    ...(shared ? [`${path} is ${shared[0]}`] : shapeFacts(schema, path)),
  ];
}

function shapeFacts(schema, path: string): string[] {
  const { type, properties, required = [], items, additionalProperties: values } = schema;
  if (schema.allOf && !type) return schema.allOf.flatMap((part) => factsOf(part, path));
  const cases = schema.oneOf ?? schema.anyOf;
  if (cases) return cases.flatMap((each) => factsOf(each, path + labelOf(each)));
  const choices = "const" in schema ? [schema.const] : schema.enum;
  if (choices) return choices.map((choice) => `${path} may be ${JSON.stringify(choice)}`);
  if (items) return [`${path} is ${typeOf(schema)}`, ...factsOf(items, `${path}[]`)];
  if (type !== "object") return [`${path} is ${typeOf(schema)}`];
  if (!properties) return factsOf(values, `${path}.*`);
  return [
    `${path} requires ${required.toSorted().join(", ") || "nothing"}`,
    ...Object.entries(properties).flatMap(([name, field]) => factsOf(field, `${path}.${name}`)),
  ];
}

/** Tells the cases of a union apart. */
function labelOf({ properties, required = [] }) {
  if (!properties) return "";
  const { kind } = properties;
  return `(${kind ? (kind.const ?? kind.enum[0]) : required.toSorted().join(",")})`;
}

function typeOf(schema) {
  const bounds = BOUNDS.filter((name) => name in schema && Math.abs(schema[name]) !== Number.MAX_SAFE_INTEGER);
  return [schema.type ?? "anything", ...bounds.map((name) => `${name} ${schema[name]}`)].join(", ");
}
