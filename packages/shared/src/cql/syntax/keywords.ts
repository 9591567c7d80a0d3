/** Never a name, unless quoted. */
export const RESERVED_WORDS = [
  ...(["And", "As", "Case", "Create", "Distinct", "Else", "Except", "False", "From", "Having", "In"] as const),
  ...(["Intersect", "Is", "Join", "Not", "Null", "On", "Or", "Select", "Then", "True", "Union", "When"] as const),
  ...(["Where", "With"] as const),
] as const;

/** Names, but they can continue a query, so that as an alias they need `As`. */
export const CLAUSE_WORDS = [
  ...(["Between", "Cross", "Every", "Fetch", "Full", "Group", "Ilike", "Inner", "Left", "Like", "Limit"] as const),
  ...(["Match_Recognize", "Natural", "Offset", "Order", "Qualify", "Right", "Using"] as const),
] as const;

/** Keywords in one place, and names everywhere. */
export const CONTEXT_WORDS = [
  ...(["After", "All", "Any", "Asc", "Both", "By", "Cast", "Date", "Define", "Desc", "Dstream", "Empty"] as const),
  ...(["End", "Escape", "Exists", "Extract", "Filter", "Final", "First", "For", "Generate", "Interval"] as const),
  ...(["Istream", "Key", "Last", "Lateral", "Leading", "Match", "Matches", "Measures", "Next", "Now"] as const),
  ...(["Nulls", "One", "Only", "Outer", "Over", "Partition", "Past", "Pattern", "Per", "Permute"] as const),
  ...(["Position", "Primary", "Query", "Range", "Renamed", "Row", "Rows", "Rstream", "Running", "Session"] as const),
  ...(["Show", "Skip", "Slack", "Slide", "Some", "Stream", "Subset", "Substring", "Table", "Ties", "Time"] as const),
  ...(["Timestamp", "To", "Trailing", "Trim", "Unbounded", "Unknown", "View", "Within", "Without", "Zone"] as const),
] as const;

export type Keyword = (typeof RESERVED_WORDS | typeof CLAUSE_WORDS | typeof CONTEXT_WORDS)[number];

export const DAY_MS = 86_400_000;

/** Each also has a plural. */
export const UNITS_MS = {
  Millisecond: 1,
  Second: 1000,
  Minute: 60_000,
  Hour: 3_600_000,
  Day: DAY_MS,
  Week: 7 * DAY_MS,
};

/** The units of a length, in lower case. Those of the calendar, which have no fixed length, are null. */
export const UNITS: ReadonlyMap<string, number | null> = new Map(
  Object.entries({ Nanosecond: 1e-6, Microsecond: 1e-3, ...UNITS_MS, Month: null, Year: null }).flatMap(
    ([unit, lengthMs]) => [
      [unit.toLowerCase(), lengthMs],
      [`${unit.toLowerCase()}s`, lengthMs],
    ],
  ),
);

/** Every word that the grammar knows, for an editor to color and complete. Most of them are also good names. */
export const KEYWORDS: readonly string[] = [
  ...RESERVED_WORDS,
  ...CLAUSE_WORDS,
  ...CONTEXT_WORDS,
  ...Object.keys(UNITS_MS).flatMap((unit) => [unit, `${unit}s`]),
].sort();
