// The build replaces this file by a bundle. As published, chevrotain is hundreds of modules, and slow to load.
export { createToken, EmbeddedActionsParser, EOF, Lexer } from "chevrotain";
