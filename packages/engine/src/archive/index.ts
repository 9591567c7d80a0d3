export { deleteArchive, describeArchive, isArchive } from "./catalog.ts";
export { selectAggregates, selectRows, type RowSelection } from "./view-sql.ts";
export { openArchiveView, type ArchiveView } from "./view.ts";
