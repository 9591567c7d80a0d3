import { TEST_CASE_FORMAT, TEST_CASE_VERSION, testCaseSchema, type TestCase } from "@millrace/shared";
import { InputError, messageOf } from "../../errors.ts";

/** JSON with a line for each row, event and result, so that a change shows well in version control. */
export function formatTestCase({ state, events, expected, ...head }: TestCase): string {
  const list = (name: string, items: readonly unknown[], indent: string): string =>
    `${indent}"${name}": [${items.map((item) => `\n${indent}  ${JSON.stringify(item)}`).join(",")}\n${indent}]`;
  const members = [
    ...Object.entries(head).map(([name, value]) => `  "${name}": ${JSON.stringify(value)}`),
    list("state", state, "  "),
    list("events", events, "  "),
    `  "expected": {\n${list("transactions", expected.transactions, "    ")},\n${list("changes", expected.changes, "    ")}\n  }`,
  ];
  return `{\n${members.join(",\n")}\n}\n`;
}

/** Throws an InputError that names the file and what is wrong in it. */
export function parseTestCase(text: string, fileName: string): TestCase {
  let stored: { format?: unknown; version?: unknown } | null;
  try {
    stored = JSON.parse(text.replace(/^\uFEFF/, "")) as typeof stored;
  } catch (error) {
    throw new InputError(`${fileName} isn't JSON: ${messageOf(error)}`);
  }
  if (stored?.format !== TEST_CASE_FORMAT)
    throw new InputError(`${fileName} isn't a test case: it lacks "format": "${TEST_CASE_FORMAT}"`);
  if (typeof stored.version === "number" && stored.version > TEST_CASE_VERSION) {
    throw new InputError(
      `${fileName} has format ${stored.version}, and this release reads ${TEST_CASE_VERSION}: upgrade Millrace`,
    );
  }
  const parsed = testCaseSchema.safeParse(stored);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError(`${fileName}, at ${path.join(".")}: ${message}`);
}
