import { z } from "zod";

// Parts of schemas, whose errors name the setting and what it may be.

export const MAX_TIMER_MS = 86_400_000;

export function oneOf<const Values extends readonly string[]>(
  name: string,
  values: Values,
): z.ZodEnum<{ [Value in Values[number]]: Value }> {
  return z.enum(values, { error: `${name} must be one of ${values.join(", ")}` });
}

export function wholeNumber(name: string, min: number, max = Number.MAX_SAFE_INTEGER): z.ZodNumber {
  const error = `${name} must be a whole number ${max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`}`;
  return z.number({ error }).int({ error }).min(min, { error }).max(max, { error });
}

export function text(name: string): z.ZodString {
  const error = `${name} must be given`;
  return z.string({ error }).min(1, { error });
}
