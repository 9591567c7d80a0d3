import { hasScheme } from "@millrace/shared/url-options";

const VARIABLE = /\$\{(\w+)\}/g;

/**
 * Fills in each `${NAME}` of a URL from the environment, which keeps secrets out of the list of processes. One that
 * opens the text holds the URL itself, and any other is percent-encoded. A file's path is left as it is.
 */
export function withVariables(text: string, environment: NodeJS.ProcessEnv = process.env): string {
  if (!hasScheme(text) && !/^\$\{\w+\}/.test(text)) return text;
  return text.replace(VARIABLE, (_, name: string, at: number) => {
    const value = Object.hasOwn(environment, name) ? environment[name] : undefined;
    if (!value) throw new Error(`the environment variable ${name} is not set`);
    if (at > 0) return encodeURIComponent(value);
    // It would be taken for a path, which messages show.
    if (!hasScheme(value)) throw new Error(`the environment variable ${name} must hold a URL, such as https://…`);
    return value;
  });
}
