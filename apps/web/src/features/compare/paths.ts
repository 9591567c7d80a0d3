export function comparisonPath(id: number): string {
  return `/compare/${id}`;
}

/** `from` is a comparison whose choices the form starts with. */
export function newComparisonPath(jobId: number, from?: number): string {
  return `/jobs/${jobId}/compare${from === undefined ? "" : `?from=${from}`}`;
}
