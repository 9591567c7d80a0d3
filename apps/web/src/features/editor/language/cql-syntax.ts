import { FUNCTIONS, KEYWORDS } from "@millrace/shared/cql";
import type { languages } from "monaco-editor/editor";

const TYPES = ["int", "integer", "bigint", "double", "float", "decimal", "numeric", "boolean", "text", "varchar"];

export const CQL_CONFIGURATION: languages.LanguageConfiguration = {
  comments: { lineComment: "--", blockComment: ["/*", "*/"] },
  brackets: [
    ["(", ")"],
    ["[", "]"],
  ],
  autoClosingPairs: [
    { open: "(", close: ")" },
    { open: "[", close: "]" },
    { open: "'", close: "'", notIn: ["string", "comment"] },
    { open: '"', close: '"', notIn: ["string", "comment"] },
  ],
};

export const CQL_TOKENS: languages.IMonarchLanguage = {
  ignoreCase: true,
  unicode: true,
  keywords: [...KEYWORDS],
  types: TYPES,
  functions: FUNCTIONS.map(({ name }) => name),
  tokenizer: {
    root: [
      [/--.*/, "comment"],
      [/\/\*/, "comment", "@comment"],
      [/'/, "string", "@text"],
      [/"[^"]*"?|`[^`]*`?/, "identifier"],
      [/(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/, "number"],
      // Few words are reserved, so one after a dot is always a name.
      [/\.[\p{L}_][\p{L}\p{N}_]*/u, "identifier"],
      [
        /[\p{L}_][\p{L}\p{N}_]*(?=\()/u,
        { cases: { "@types": "type", "@functions": "function", "@keywords": "keyword", "@default": "function" } },
      ],
      [/[\p{L}_][\p{L}\p{N}_]*/u, { cases: { "@types": "type", "@keywords": "keyword", "@default": "identifier" } }],
    ],
    comment: [
      [/\*\//, "comment", "@pop"],
      [/[^*]+|\*/, "comment"],
    ],
    text: [
      [/[^']+|''/, "string"],
      [/'/, "string", "@pop"],
    ],
  },
};
