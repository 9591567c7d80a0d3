import { didYouMean, refuse } from "../refusal.ts";
import type { Name } from "../syntax/tree.ts";

const MAX_LISTED = 12;

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** Those that a name can mean: the ones spelled just so, or failing that, unless it is quoted, in any case. */
export function matching<Item>(name: Name, items: readonly Item[], nameOf: (item: Item) => string | null): Item[] {
  const exact = items.filter((item) => nameOf(item) === name.text);
  return exact.length > 0 || name.isQuoted ? exact : items.filter((item) => sameName(nameOf(item) ?? "", name.text));
}

export function refuseUnknown(what: string, name: Name, known: readonly string[], hint: string | null = null): never {
  const names = [...new Set(known)];
  const listed = names.length > 0 && names.length <= MAX_LISTED ? `Choose from ${names.join(", ")}.` : null;
  refuse(`There is no ${what} called ${name.text}`, name.at, hint ?? didYouMean(name.text, names) ?? listed);
}

export function checkUnique(names: readonly Name[], what: string): void {
  const seen = new Set<string>();
  for (const { text, at } of names) {
    if (seen.has(text.toLowerCase()))
      refuse(`There is already a ${what} called ${text}`, at, "Give one of them another name.");
    seen.add(text.toLowerCase());
  }
}

/** A row of output has each name once, so a repeated one gets a number: id, id_2. */
export function numberRepeats(names: readonly string[]): string[] {
  const taken = new Set(names.map((name) => name.toLowerCase()));
  const counts = new Map<string, number>();
  return names.map((name) => {
    const key = name.toLowerCase();
    let count = (counts.get(key) ?? 0) + 1;
    while (count > 1 && taken.has(`${key}_${count}`)) count++;
    counts.set(key, count);
    return count === 1 ? name : `${name}_${count}`;
  });
}
