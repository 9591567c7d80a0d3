import type { DuckDBInstance } from "@duckdb/node-api";

export type DuckDb = typeof import("@duckdb/node-api");

/** The library is large, and most runs never need it. Elsewhere, import only its types. */
export function loadDuckDb(): Promise<DuckDb> {
  return import("@duckdb/node-api");
}

/** A database in memory that fetches no extension, and spills only if `settings` give it a `temp_directory`. */
export async function openDuckDb(settings: Readonly<Record<string, string>> = {}): Promise<DuckDBInstance> {
  const { DuckDBInstance } = await loadDuckDb();
  return DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    allow_community_extensions: "false",
    temp_directory: "",
    ...settings,
  });
}
