import { countOf } from "@millrace/shared/counts";
import { typeName } from "../../columns/field.ts";
import { isDeclaredTable, type SourceNode } from "../../plan/plan.ts";
import type { Entry } from "../sources/entries.ts";
import type { SavedSource } from "../sources/source-operator.ts";
import { ColumnMapping } from "./column-mapping.ts";
import { timeText, type Migration } from "./migration.ts";
import { WaitingEvents } from "./waiting-events.ts";

/** `isDrained` is false in a preview, where the old code has yet to take what its log holds. */
export function migrateStreams(migration: Migration, isDrained: boolean): void {
  const { before, after, formerNodes, startsAt } = migration;
  const [oldSources, sources] = [before, after].map(({ plan }) => plan.nodes.filter((node) => node.kind === "source"));
  const entriesOf = (old: SourceNode): Entry[] =>
    isDrained ? ((migration.old.pending.get(`source:${old.name}`) ?? []) as Entry[]) : [];
  for (const node of sources) {
    const old = formerNodes.get(node) as SourceNode | undefined;
    const saved = old && migration.oldPart<SavedSource>(`source:${old.name}`);
    if (saved) migrateStream(migration, old, node, saved, entriesOf(old));
    else if (!isDeclaredTable(node))
      migration.note(
        "stream",
        node.name,
        "added",
        startsAt > -Infinity ? `events before ${timeText(startsAt)} are late` : "",
      );
  }
  for (const old of oldSources.filter((each) => !sources.some((node) => formerNodes.get(node) === each))) {
    const saved = migration.oldPart<SavedSource>(`source:${old.name}`);
    const logged = entriesOf(old).reduce((sum, entry) => sum + (entry.kind === "arrival" ? entry.rows.length : 0), 0);
    const waiting = (saved?.held.length ?? 0) + (saved?.suspect ? 1 : 0) + logged;
    if (waiting > 0) migration.note("events", `in ${old.name}`, "dropped", countOf(waiting, "event"));
    if (isDeclaredTable(old)) continue;
    // A stream that starts again under another name would read its input twice.
    const hasPlace = saved && !saved.cursor.hasEnded && (saved.cursor.rows > 0 || saved.cursor.bookmark !== undefined);
    migration.note("stream", old.name, hasPlace ? "dropped" : "removed", hasPlace ? "its place in its input" : "");
  }
}

function migrateStream(
  migration: Migration,
  old: SourceNode,
  node: SourceNode,
  saved: SavedSource,
  entries: Entry[],
): void {
  const { name, fields } = node;
  const { held, suspect } = saved;
  if (!isDeclaredTable(node)) noteStream(migration, old, node, saved);
  const events = new WaitingEvents(`in ${name}`, old.fields, fields);
  migration.state.parts.set(`source:${name}`, {
    ...saved,
    fields,
    held: events.convert(held),
    suspect: suspect && { ...suspect, rows: events.convert(suspect.rows) },
  } satisfies SavedSource);
  const converted = entries.map((entry) =>
    entry.kind === "arrival" ? { ...entry, rows: events.convert(entry.rows) } : entry,
  );
  migration.state.pending.set(`source:${name}`, converted);
  events.report(migration);
}

function noteStream(migration: Migration, old: SourceNode, node: SourceNode, { cursor }: SavedSource): void {
  const { name, timeField } = node;
  migration.noteKept("stream", name, old.name, cursor.hasEnded ? "its input has ended, and isn't read again" : "");
  for (const { column, effect, detail } of new ColumnMapping(old.fields, node.fields).changes(""))
    migration.note("column", `${name}.${column}`, effect, detail);
  if ((timeField && migration.renames.formerColumn(name, timeField)) !== old.timeField || (timeField && !old.timeField))
    migration.note(
      "stream",
      name,
      "changed",
      `its time is now ${timeField ?? "that of arrival"}, and goes on from where it is`,
    );
  const isInFile = cursor.origin?.kind === "file" && !cursor.hasEnded && cursor.rows + cursor.rejected > 0;
  if (isInFile && readingOf(old) !== readingOf(node)) {
    const cause = `it has read a part of ${cursor.origin?.label}, and other columns could change which records count`;
    migration.note("stream", name, "refused", `${cause}. Finish the file as it was begun`);
  }
}

function readingOf({ fields, timeField }: SourceNode): string {
  return JSON.stringify([
    timeField,
    fields.map(({ name, type }) => [name, typeName(type), type.defaultValue !== undefined]),
  ]);
}
