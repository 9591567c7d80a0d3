/** Hands the browser a file to download. */
export function saveFile(name: string, contents: Blob | string): void {
  const href = URL.createObjectURL(typeof contents === "string" ? new Blob([contents]) : contents);
  Object.assign(document.createElement("a"), { download: name, href }).click();
  URL.revokeObjectURL(href);
}
