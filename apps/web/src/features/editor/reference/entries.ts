import { PATTERN_FORM, RESULT_FORMS, STATEMENT_FORMS, WINDOW_FORMS } from "../language/cql-forms.ts";
import { CQL_FUNCTIONS } from "../language/cql-functions.ts";
import { plainText, type Snippet } from "../language/snippet.ts";

export interface ReferenceEntry {
  group: string;
  name: string;
  signature: string;
  /** Code is between backquotes. */
  description: string;
  example?: string;
}

function formsIn(group: string, snippets: readonly Snippet[], wrap = (text: string) => text): ReferenceEntry[] {
  return snippets.map(({ label, body, description }) => ({
    group,
    name: wrap(label),
    signature: wrap(plainText({ body })),
    description,
  }));
}

export const CQL_REFERENCE: readonly ReferenceEntry[] = [
  ...formsIn("CQL statements", STATEMENT_FORMS),
  ...formsIn("CQL windows", WINDOW_FORMS, (text) => `[${text}]`),
  ...formsIn("CQL results", RESULT_FORMS),
  ...formsIn("CQL row patterns", [PATTERN_FORM]),
  ...CQL_FUNCTIONS.map(({ group, name, signature, types, description, synonyms }) => ({
    group: `CQL ${group.toLowerCase()}`,
    name,
    signature: types ? `${signature}\n${types}` : signature,
    description: synonyms.length > 0 ? `${description} Also called \`${synonyms.join("`, `")}\`.` : description,
  })),
];

/** The entries that have every word, those that have them in their names first. */
export function searchReference(entries: readonly ReferenceEntry[], search: string): ReferenceEntry[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  function distanceOf({ group, name, signature, description }: ReferenceEntry, word: string): number {
    const whole = name.toLowerCase();
    const own = whole.split(".").at(-1) as string;
    const texts = [own, whole, `${group} ${description}`.toLowerCase(), signature.toLowerCase()];
    if (own === word || whole === word) return 0;
    const place = texts.findIndex((text) => text.includes(word));
    return own.startsWith(word) ? 1 : place < 0 ? Infinity : 2 + place;
  }
  return entries
    .map((entry) => ({ entry, distance: words.reduce((sum, word) => sum + distanceOf(entry, word), 0) }))
    .filter(({ distance }) => distance < Infinity)
    .sort((a, b) => a.distance - b.distance)
    .map(({ entry }) => entry);
}
