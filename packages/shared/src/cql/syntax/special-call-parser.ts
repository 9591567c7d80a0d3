import { ExpressionParser } from "./expression-parser.ts";
import { K, T, unquote } from "./tokens.ts";
import type { Syntax } from "./tree.ts";

const SPECIAL_CALLS = [K.Cast, K.Exists, K.Extract, K.Position, K.Substring, K.Trim];
const TRIMS = new Map([
  [K.Both, "trim"],
  [K.Leading, "ltrim"],
  [K.Trailing, "rtrim"],
]);

/** The functions that have keywords between their arguments. */
export abstract class SpecialCallParser extends ExpressionParser {
  protected startsSpecialCall(): boolean {
    return SPECIAL_CALLS.includes(this.LA(1).tokenType) && this.sees(T.Open, 2);
  }

  protected readonly specialCall = this.RULE("specialCall", (): Syntax => {
    const rules = [this.exists, this.cast, this.extract, this.position, this.substring, this.trim];
    return this.OR(rules.map((rule) => ({ ALT: () => this.SUBRULE(rule) })));
  });

  private readonly exists = this.RULE("exists", (): Syntax => {
    return this.syntax(this.CONSUME(K.Exists), { kind: "exists", query: this.SUBRULE(this.subquery) });
  });

  private readonly cast = this.RULE("cast", (): Syntax => {
    const start = this.CONSUME(K.Cast);
    this.CONSUME(T.Open);
    const value = this.SUBRULE(this.expression);
    this.CONSUME(K.As);
    const shape = this.SUBRULE(this.type);
    this.CONSUME(T.Close);
    return this.syntax(start, { kind: "cast", shape }, [value]);
  });

  private readonly extract = this.RULE("extract", (): Syntax => {
    const start = this.CONSUME(K.Extract);
    this.CONSUME(T.Open);
    const first = this.LA(1);
    const value = this.OR([{ ALT: () => this.CONSUME(T.Name).image }, { ALT: () => unquote(this.CONSUME(T.Text)) }]);
    const field = this.syntax(first, { kind: "constant", value });
    this.CONSUME(K.From);
    const time = this.SUBRULE(this.expression);
    this.CONSUME(T.Close);
    return this.operator(start, "extract", [field, time]);
  });

  private readonly position = this.RULE("position", (): Syntax => {
    const start = this.CONSUME(K.Position);
    this.CONSUME(T.Open);
    const part = this.SUBRULE(this.expression, this.withoutComparisons);
    this.OR([{ ALT: () => this.CONSUME(K.In) }, { ALT: () => this.CONSUME(T.Comma) }]);
    const text = this.SUBRULE1(this.expression);
    this.CONSUME(T.Close);
    return this.operator(start, "position", [part, text]);
  });

  private readonly substring = this.RULE("substring", (): Syntax => {
    const start = this.CONSUME(K.Substring);
    this.CONSUME(T.Open);
    const args = this.list(1, this.expression);
    this.OPTION(() => this.CONSUME(K.From) && args.push(this.SUBRULE2(this.expression)));
    this.OPTION1(() => {
      const token = this.CONSUME(K.For);
      if (args.length === 1) args.push(this.syntax(token, { kind: "number", digits: "1" }));
      args.push(this.SUBRULE3(this.expression));
    });
    this.CONSUME(T.Close);
    return this.operator(start, "substring", args);
  });

  private readonly trim = this.RULE("trim", (): Syntax => {
    const start = this.CONSUME(K.Trim);
    this.CONSUME(T.Open);
    const side = this.OPTION({
      GATE: () => TRIMS.has(this.LA(1).tokenType) && !this.sees(T.Close, 2) && !this.sees(T.Comma, 2),
      DEF: () => TRIMS.get(this.CONSUME(T.Alias).tokenType),
    });
    const before = this.OPTION1(() => this.list(1, this.expression)) ?? [];
    const text = this.OPTION2(() => this.CONSUME(K.From) && this.SUBRULE2(this.expression));
    this.CONSUME(T.Close);
    return this.operator(start, side ?? "trim", text ? [text].concat(before) : before);
  });
}
