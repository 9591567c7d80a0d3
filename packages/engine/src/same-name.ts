export function isSameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** A name that isn't among them as it is written may differ in case. −1 if it isn't there at all. */
export function indexOfName(names: readonly string[], name: string): number {
  const exact = names.indexOf(name);
  return exact >= 0 ? exact : names.findIndex((each) => isSameName(each, name));
}

/** As `indexOfName`. */
export function findNamed<Item extends { readonly name: string }>(
  items: readonly Item[],
  name: string,
): Item | undefined {
  return items.find((item) => item.name === name) ?? items.find((item) => isSameName(item.name, name));
}
