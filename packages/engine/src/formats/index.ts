export { readFile, readTable } from "./files/read-file.ts";
export { createCsvEncoder, csvHeader } from "./output/csv-encoder.ts";
export { spreadsheetLine, type CsvCell } from "./output/csv-line.ts";
export { createOutputEncoder } from "./output/output-encoder.ts";
export { encodeStateLine, formatText, recordToJson, valueToJson } from "./output/to-json.ts";
export { readLive, readTableBytes } from "./read-live.ts";
export { DEFAULT_MAX_RECORD_BYTES } from "./request.ts";
export type { DecodedChunk, ReadOptions, ReadRequest, TableRequest } from "./request.ts";
export { parseText } from "./values/value-reader.ts";
