export const at = { from: 0, to: 0 };
export const range = (count, make = (index) => index) => Array.from({ length: count }, (_, index) => make(index));

/** "int", or "int?" if it is nullable. Decimals have two digits after the point. */
export function typeOf(name) {
  const kind = name.replace("?", "");
  return { kind, nullable: name.endsWith("?"), ...(kind === "decimal" && { precision: 38, scale: 2 }) };
}

export const columnsOf = (names) => names.map((name, index) => ({ name: `c${index}`, type: typeOf(name) }));
export const scan = (names, yields = "relation") => ({
  kind: "scan",
  name: "S",
  columns: columnsOf(names),
  yields,
  at,
});
export const nodeOf = (kind, names, rest) => ({ kind, columns: columnsOf(names), yields: "relation", at, ...rest });
export const windowOf = (names, window) => nodeOf("window", names, { input: scan(names, "stream"), window });

/** A relation, which the plan may prove never to lose a row. */
export const relation = (names, insertOnly) => (insertOnly ? windowOf(names, { kind: "unbounded" }) : scan(names));
