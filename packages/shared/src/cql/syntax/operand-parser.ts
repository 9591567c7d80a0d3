import type { IToken } from "chevrotain";
import { BaseParser } from "./base-parser.ts";
import { K, spanOf, T, unquote } from "./tokens.ts";
import type { CallForm, QuerySyntax, SortSyntax, Syntax, SyntaxForm } from "./tree.ts";

/** Literals, names, calls and the other things that operators work on. */
export abstract class OperandParser extends BaseParser {
  protected abstract readonly expression: (floor?: number) => Syntax;
  protected abstract readonly specialCall: () => Syntax;
  protected abstract readonly subquery: () => QuerySyntax;
  protected abstract startsSpecialCall(): boolean;

  protected syntax(start: IToken, form: SyntaxForm, args: readonly Syntax[] = []): Syntax {
    return { ...form, args, at: this.since(start) };
  }

  protected readonly operand = this.RULE("operand", (): Syntax => {
    const start = this.LA(1);
    const startsCall = (ahead: number): boolean => this.sees(T.Name, ahead) && this.sees(T.Open, ahead + 1);
    return this.OR({
      ERR_MSG: "an expression",
      DEF: [
        {
          GATE: () => !this.sees(T.Name) || this.sees(T.Text, 2) || this.startsInterval(),
          ALT: () => this.SUBRULE(this.literal),
        },
        { ALT: () => this.SUBRULE(this.caseExpression) },
        {
          GATE: () => this.sees(T.OpenQuery),
          ALT: () => this.syntax(start, { kind: "scalar", query: this.SUBRULE(this.subquery) }),
        },
        { ALT: () => this.SUBRULE(this.parenthesized) },
        { GATE: () => this.startsSpecialCall(), ALT: () => this.SUBRULE(this.specialCall) },
        { GATE: () => startsCall(1) || (this.seesSemantics() && startsCall(2)), ALT: () => this.SUBRULE(this.call) },
        { ALT: () => this.SUBRULE(this.column) },
      ],
    });
  });

  private startsInterval(): boolean {
    return this.sees(K.Interval) && this.sees(T.Amount, 2);
  }

  private seesSemantics(): boolean {
    return (this.sees(K.Running) || this.sees(K.Final)) && this.sees(T.Alias, 2);
  }

  private readonly literal = this.RULE("literal", (): Syntax => {
    const start = this.LA(1);
    const constant = (value: null | boolean | string): Syntax => this.syntax(start, { kind: "constant", value });
    const number = (digits: string): Syntax => this.syntax(start, { kind: "number", digits });
    return this.OR([
      { GATE: () => !this.sees(T.Unit, 2), ALT: () => number(this.CONSUME(T.Number).image) },
      {
        GATE: () => !this.sees(T.Unit, 2),
        ALT: () => {
          const token = this.CONSUME(T.Parameter);
          return this.ACTION(() => this.syntax(start, { kind: "parameter", parameter: this.parameterOf(token) }));
        },
      },
      { IGNORE_AMBIGUITIES: true, ALT: () => number(String(this.SUBRULE(this.length))) },
      { ALT: () => constant(unquote(this.CONSUME(T.Text))) },
      { ALT: () => this.CONSUME(K.Null) && constant(null) },
      { ALT: () => this.CONSUME(K.True) && constant(true) },
      { ALT: () => this.CONSUME(K.False) && constant(false) },
      {
        ALT: () => {
          this.OR1([{ ALT: () => this.CONSUME(K.Timestamp) }, { ALT: () => this.CONSUME(K.Date) }]);
          const text = constant(unquote(this.CONSUME1(T.Text)));
          return this.syntax(start, { kind: "cast", shape: { kind: "timestamp" } }, [text]);
        },
      },
    ]);
  });

  private readonly column = this.RULE("column", (): Syntax => {
    const start = this.LA(1);
    const first = this.SUBRULE(this.name);
    const second = this.OPTION(() => this.CONSUME(T.Dot) && this.nameOf(this.CONSUME(T.Word)));
    return this.syntax(start, { kind: "name", table: second ? first : null, name: second ?? first });
  });

  private readonly parenthesized = this.RULE("parenthesized", (): Syntax => {
    this.CONSUME(T.Open);
    return this.postpone(this.enclosedValues);
  });

  private readonly enclosedValues = this.RULE("enclosedValues", (): Syntax => {
    const start = this.LA(1);
    const values = this.list(1, this.expression);
    const value = values.length === 1 ? values[0] : this.syntax(start, { kind: "row" }, values);
    this.CONSUME(T.Close);
    return value;
  });

  private readonly caseExpression = this.RULE("caseExpression", (): Syntax => {
    const start = this.CONSUME(K.Case);
    const operand = this.OPTION(() => this.SUBRULE(this.expression));
    const args = operand ? [operand] : [];
    this.AT_LEAST_ONE(() => {
      this.CONSUME(K.When);
      args.push(this.SUBRULE1(this.expression));
      this.CONSUME(K.Then);
      args.push(this.SUBRULE2(this.expression));
    });
    const otherwise = this.OPTION1(() => this.CONSUME(K.Else) && this.SUBRULE3(this.expression));
    args.push(otherwise ?? { kind: "constant", value: null, args: [], at: spanOf(this.LA(1)) });
    this.CONSUME(K.End);
    return this.syntax(start, { kind: "case", hasOperand: operand !== undefined }, args);
  });

  private readonly call = this.RULE("call", (): Syntax => {
    const start = this.LA(1);
    const semantics = this.OPTION({
      GATE: () => this.seesSemantics(),
      DEF: () => this.CONSUME(T.Alias).image.toLowerCase() as CallForm["semantics"],
    });
    const name = this.SUBRULE(this.name);
    this.CONSUME(T.Open);
    const distinct = this.accepts(1, K.Distinct);
    this.OPTION2({ GATE: () => this.sees(T.Alias, 2), DEF: () => this.CONSUME(K.All) });
    const star = this.OPTION3({ GATE: () => this.startsStar(), DEF: () => this.SUBRULE(this.star) }) ?? null;
    const args = this.OPTION4({
      GATE: () => star === null,
      DEF: () => this.list(1, this.expression),
    });
    this.CONSUME(T.Close);
    const filter = this.OPTION5({ GATE: () => this.sees(K.Where, 3), DEF: () => this.SUBRULE(this.filter) }) ?? null;
    const over = this.OPTION6({ GATE: () => this.sees(T.Open, 2), DEF: () => this.SUBRULE(this.over) }) ?? null;
    return this.syntax(start, { kind: "call", name, distinct, star, filter, over, semantics: semantics ?? null }, args);
  });

  protected startsStar(): boolean {
    return this.sees(T.Star) || (this.sees(T.Dot, 2) && this.sees(T.Star, 3));
  }

  protected readonly star = this.RULE("star", (): NonNullable<CallForm["star"]> => {
    const table = this.OPTION(() => {
      const name = this.SUBRULE(this.name);
      this.CONSUME(T.Dot);
      return name;
    });
    this.CONSUME(T.Star);
    return { table: table ?? null };
  });

  private readonly filter = this.RULE("filter", (): Syntax => {
    this.CONSUME(K.Filter);
    this.CONSUME(T.Open);
    this.CONSUME(K.Where);
    const condition = this.SUBRULE(this.expression);
    this.CONSUME(T.Close);
    return condition;
  });

  private readonly over = this.RULE("over", (): CallForm["over"] => {
    this.CONSUME(K.Over);
    this.CONSUME(T.Open);
    const partitionBy = this.OPTION(() => this.SUBRULE(this.partitionBy)) ?? [];
    const orderBy = this.OPTION1(() => this.SUBRULE(this.orderBy)) ?? [];
    if (this.sees(K.Rows) || this.sees(K.Range)) {
      this.unsupported(
        "A frame in Over",
        "Give the stream a window, such as [Partition By k Rows 10], and use Group By.",
      );
    }
    this.CONSUME(T.Close);
    return { partitionBy, orderBy };
  });

  protected readonly partitionBy = this.RULE("partitionBy", (): Syntax[] => {
    this.CONSUME(K.Partition);
    this.CONSUME(K.By);
    return this.list(1, this.expression);
  });

  protected readonly orderBy = this.RULE("orderBy", (): SortSyntax[] => {
    this.CONSUME(K.Order);
    this.CONSUME(K.By);
    return this.list(1, this.sortKey);
  });

  private readonly sortKey = this.RULE("sortKey", (): SortSyntax => {
    const value = this.SUBRULE(this.expression);
    const descending = this.acceptsEither(K.Asc, K.Desc) === K.Desc;
    const place = this.OPTION(() => {
      this.CONSUME(K.Nulls);
      return this.OR([{ ALT: () => this.CONSUME(K.First) }, { ALT: () => this.CONSUME(K.Last) }]);
    });
    return { value, descending, nullsFirst: place ? place.tokenType === K.First : null };
  });
}
