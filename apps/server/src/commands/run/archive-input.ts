import { parseText, t, UsageError, type Input } from "@millrace/engine";

const FORM = /^archive:(.*?)(?:#([a-z-]+=.*))?$/s;

/** Reads `archive:FOLDER#from=TIME&to=TIME`. Null for any other `--input`. */
export function archiveInputOf(name: string, text: string): Extract<Input, { kind: "archive" }> | null {
  const [whole, folder, options] = FORM.exec(text) ?? [];
  if (whole === undefined) return null;
  const refuse = (cause: string): never => {
    throw new UsageError(`--input ${name}: ${cause}`);
  };
  if (!folder) refuse("the archive's folder must be given, as in archive:history");
  const times = new Map<string, number>();
  for (const pair of options?.split("&") ?? []) {
    const [, option, value] = /^(from|to)=(.*)$/s.exec(pair) ?? refuse("the options of an archive are from and to");
    if (times.has(option)) refuse(`${option} is given twice`);
    const time = parseText(t.timestamp.spec, value);
    times.set(
      option,
      typeof time === "number" ? time : refuse(`${option} is a time such as 2025-01-31 or 2025-01-31T12:00Z`),
    );
  }
  return { kind: "archive", folder, fromTs: times.get("from"), toTs: times.get("to") };
}
