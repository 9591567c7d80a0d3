import { bytesOf } from "@millrace/shared/url-options";
import { InvalidArgumentError } from "commander";

/** Values by name, from a flag that can be repeated. */
export type Assignments = ReadonlyMap<string, string>;

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? NaN : Number(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

export function positiveNumber(text: string): number {
  const value = Number(text);
  if (Number.isFinite(value) && value > 0) return value;
  throw new InvalidArgumentError("It must be a number above 0.");
}

export function sizeInBytes(text: string): number {
  const bytes = bytesOf(text);
  if (Number.isSafeInteger(bytes) && bytes > 0) return bytes;
  throw new InvalidArgumentError("It must be a size, such as 1000000, 500MB or 2GiB.");
}

export function assignment(text: string, earlier: Assignments | undefined): Assignments {
  const at = text.indexOf("=");
  // A URL that was given without a name must not become one, since messages quote names.
  if (at < 1 || text.slice(0, at).includes("://"))
    throw new InvalidArgumentError('It must be a name, then "=", then a value.');
  const name = text.slice(0, at);
  if (earlier?.has(name)) throw new InvalidArgumentError(`"${name}" is given twice.`);
  return new Map(earlier).set(name, text.slice(at + 1));
}

/** A name alone gets the empty value. */
export function optionalAssignment(text: string, earlier: Assignments | undefined): Assignments {
  return assignment(text.includes("=") ? text : `${text}=`, earlier);
}
