/** Which of a table's rows to show, in key order. */
export interface TableQuery {
  /** Keeps the rows with a key field that starts with this, in any case. Commas lead on to the next fields. */
  search: string;
  /** The page follows the row with this cursor or, going backward, comes before it. Default: from that end. */
  cursor?: string[];
  isBackward: boolean;
  limit: number;
}

export interface TablePage {
  /** `key` is JSON text. `cells` are the key's fields, then the columns, each as exact text. */
  rows: { key: string; cursor: string[]; cells: (string | null)[] }[];
  /** How many of the matching rows come before this page. */
  offset: number;
  matches: number;
  total: number;
}
