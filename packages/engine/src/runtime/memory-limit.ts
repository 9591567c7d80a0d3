/** A worker's resource limits cover no shared memory, so the engine counts its own. Throws if it is over the limit. */
export function checkMemory(tables: readonly { sizeBytes: number }[], queryBytes: number, limitBytes: number): void {
  const sizeBytes = tables.reduce((sum, table) => sum + table.sizeBytes, queryBytes);
  if (sizeBytes <= limitBytes) return;
  const mebibytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MiB`;
  const what = queryBytes === 0 ? "tables" : tables.length === 0 ? "queries" : "tables and queries";
  throw new Error(
    `The ${what} need ${mebibytes(sizeBytes)} of memory, more than the limit of ${mebibytes(limitBytes)} (--max-memory)`,
  );
}
