import type { Expression } from "../expression.ts";
import type { LogicalNode } from "../plan.ts";
import type { MatchValue } from "../row-pattern.ts";
import { memoize } from "./memoize.ts";

const MULTIPLIERS = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f];

/** 128 bits, in four lanes that each feed the next. The browser has no hash that answers at once. */
function digest(text: string): string {
  const lanes = Int32Array.from(MULTIPLIERS);
  const stir = (value: number): void => {
    for (let lane = 0; lane < 4; lane++) {
      const mixed = Math.imul(lanes[lane] ^ value, MULTIPLIERS[lane]);
      lanes[lane] = (mixed ^ (mixed >>> 15)) + lanes[(lane + 3) & 3];
    }
  };
  for (let at = 0; at < text.length; at++) stir(text.charCodeAt(at));
  for (let round = 0; round < 4; round++) stir(text.length);
  return Array.from(lanes, (lane) => (lane >>> 0).toString(36).padStart(7, "0")).join("");
}

function spellFields(value: object): string {
  const fields = Object.entries(value).filter(([key, field]) => key !== "at" && field !== undefined);
  const spelled = fields.map(([key, field]) => {
    return `${key}:${spell(key === "columns" ? (field as LogicalNode["columns"]).map(({ type }) => type) : field)}`;
  });
  return `{${spelled.sort().join()}}`;
}

function spell(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
  if (Array.isArray(value)) return `[${value.map(spell).join()}]`;
  return "yields" in value || "args" in value ? signatureOf(value as LogicalNode) : spellFields(value);
}

/** Equal for subplans, or expressions, that agree in all but spans and column names. */
export const signatureOf: (part: LogicalNode | Expression | MatchValue) => string = memoize((part: object) =>
  digest(spellFields(part)),
);

/** Without those that equal an earlier one. */
export function unique<Part extends LogicalNode | Expression>(parts: readonly Part[]): Part[] {
  const seen = new Set<string>();
  return parts.filter((part) => !seen.has(signatureOf(part)) && seen.add(signatureOf(part)));
}
