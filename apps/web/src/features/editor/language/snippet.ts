export interface Snippet {
  label: string;
  description: string;
  /** `${1:text}` is a place to fill in, and `$0` where the cursor ends. */
  body: string;
}

/** A snippet's text with nothing filled in. */
export function plainText({ body }: Pick<Snippet, "body">): string {
  return body.replace(/\$\{\d+:([^}]*)\}|\$\d+/g, "$1");
}
