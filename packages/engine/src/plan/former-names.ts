export interface Named {
  readonly name: string;
  readonly renamedFrom?: string;
}

/**
 * What an item of edited code was in the code before. A declared rename counts once, so it can stay in the code, and
 * the old name can be used again. A name that differs only in case is the same, as it is in CQL and in files.
 */
export function formerOf<Item extends Named>(
  item: Named,
  before: readonly Item[],
  after: readonly Named[],
): Item | null {
  const called = (name?: string): Item | undefined =>
    before.find((old) => old.name === name) ??
    before.find((old) => old.name.toLowerCase() === name?.toLowerCase() && !after.some((now) => now.name === old.name));
  const renamed = ({ name, renamedFrom }: Named): Item | undefined =>
    called(name)?.renamedFrom === renamedFrom ? undefined : called(renamedFrom);
  const former = renamed(item) ?? called(item.name);
  const heir = after.find((now) => renamed(now) === former) ?? after.find(({ name }) => called(name) === former);
  return former && (heir ?? item).name === item.name ? former : null;
}
