/** Made from the job API's declarations when the pages are built: see api-reference.ts beside vite.config.ts. */
declare module "virtual:job-api" {
  const entries: import("./entries.ts").ReferenceEntry[];
  export default entries;
}
