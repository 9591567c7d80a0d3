const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const threeDigits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const percent = new Intl.NumberFormat("en-US", { style: "percent", maximumFractionDigits: 1 });
const dateTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Stands where a figure wasn't measured. */
export const NO_VALUE = "–";

export function formatCount(count: number): string {
  return whole.format(count);
}

/** Such as `1 row` or `20,000 rows`. */
export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

export function formatNumber(value: number): string {
  return Math.abs(value) >= 1000 ? whole.format(value) : threeDigits.format(value);
}

export function formatCompact(value: number): string {
  return compact.format(value);
}

export function formatRate(perSecond: number): string {
  return `${compact.format(perSecond)}/s`;
}

export function formatShare(part: number, total = 1): string {
  if (total === 0) return NO_VALUE;
  return part > 0 && part / total < 0.001 ? "<0.1%" : percent.format(part / total);
}

export function formatDuration(durationMs: number): string {
  if (durationMs === 0) return "0 ms";
  if (durationMs < 0.9995) return `${threeDigits.format(durationMs * 1000)} µs`;
  if (durationMs < 999.5) return `${formatNumber(durationMs)} ms`;
  if (durationMs < 59_950) return `${threeDigits.format(durationMs / 1000)} s`;
  const seconds = Math.round(durationMs / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours === 0) return `${minutes} min ${seconds % 60} s`;
  return hours < 48 ? `${hours} h ${minutes % 60} min` : `${formatCount(Math.floor(hours / 24))} d ${hours % 24} h`;
}

export function formatBytes(sizeBytes: number): string {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, sizeBytes / 0.9995)) / 3));
  return `${threeDigits.format(sizeBytes / 1000 ** power)} ${units[power]}`;
}

export function formatDateTime(time: number | string): string {
  return dateTime.format(new Date(time));
}

/** Shows JSON text to a reader: a string loses its quotes, and all else keeps every digit. */
export function unquote(json: string): string {
  return json.startsWith('"') ? (JSON.parse(json) as string) : json;
}

/** Puts spaces after the commas and colons of JSON text, so that lines break between its values. */
export function spaceOut(json: string): string {
  return json.replace(/"(?:[^"\\]|\\.)*"|[,:]/g, (token) => (token.length === 1 ? `${token} ` : token));
}

export function truncate(text: string, maxLength: number): string {
  return text.length > maxLength ? `${text.slice(0, maxLength - 1)}…` : text;
}

export function figureText(figure: number | null | undefined, format = formatCount): string {
  return figure == null ? NO_VALUE : format(figure);
}
