import type { IToken, TokenType } from "chevrotain";
import { MAX_NESTING } from "../../limits.ts";
import { refuseNesting } from "./nesting.ts";
import { OperandParser } from "./operand-parser.ts";
import { K, spanOf, T } from "./tokens.ts";
import type { Syntax } from "./tree.ts";

/** How tightly operators bind. One rule climbs these, since a rule for each would take too much stack. */
const [OR, AND, NOT, IS, COMPARISON, CONCATENATION, SUM, PRODUCT, SIGN, CAST] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const LEVELS = new Map<TokenType, number>([
  [K.Or, OR],
  [K.And, AND],
  [K.Is, IS],
  ...[T.Equals, T.Unequal, K.Not, K.Between, K.In, K.Like, K.Ilike].map((type) => [type, COMPARISON] as const),
  [T.Concatenate, CONCATENATION],
  [T.Plus, SUM],
  [T.Minus, SUM],
  [T.Star, PRODUCT],
  [T.Divide, PRODUCT],
  [T.Colons, CAST],
]);

const OPPOSITES: Record<string, string> = { "=": "<>", "<>": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<" };

export abstract class ExpressionParser extends OperandParser {
  /** Operators nest without parentheses too. */
  protected openExpressions = 0;

  /** What a function such as `Position(a In b)` parses with, so that the keyword ends its argument. */
  protected readonly withoutComparisons = { ARGS: [COMPARISON] as [number] };

  protected operator(start: IToken, name: string, args: readonly Syntax[]): Syntax {
    return this.syntax(start, { kind: "operator", name }, args);
  }

  private negatedIf(negated: boolean, start: IToken, condition: Syntax): Syntax {
    return negated ? this.operator(start, "not", [condition]) : condition;
  }

  private nextLevel(): number {
    return LEVELS.get(this.LA(1).tokenType) ?? 0;
  }

  private tighterThan(place: number, floor: number): Syntax {
    return this.subrule(place, this.expression, { ARGS: [floor] });
  }

  /** Takes only the operators that bind more tightly than `floor`. */
  protected readonly expression = this.RULE("expression", (floor: number = 0): Syntax => {
    const start = this.LA(1);
    if (this.openExpressions++ > MAX_NESTING) refuseNesting(spanOf(start));
    let left = this.OR({
      ERR_MSG: "an expression",
      DEF: [{ ALT: () => this.SUBRULE(this.prefixed) }, { ALT: () => this.SUBRULE(this.operand) }],
    });
    this.MANY({
      GATE: () => this.nextLevel() > floor,
      DEF: () => {
        const operands = { ARGS: [start, left] as [IToken, Syntax] };
        left = this.OR1([
          { ALT: () => this.SUBRULE(this.connective, operands) },
          { ALT: () => this.SUBRULE(this.arithmetic, operands) },
          { ALT: () => this.SUBRULE(this.comparison, operands) },
          { ALT: () => this.SUBRULE(this.isTest, operands) },
          { ALT: () => this.SUBRULE(this.predicate, operands) },
          {
            ALT: () =>
              this.CONSUME(T.Colons) && this.syntax(start, { kind: "cast", shape: this.SUBRULE(this.type) }, [left]),
          },
        ]);
      },
    });
    this.openExpressions--;
    return left;
  });

  private readonly prefixed = this.RULE("prefixed", (): Syntax => {
    const start = this.OR([{ ALT: () => this.CONSUME(K.Not) }, { ALT: () => this.CONSUME(T.Sign) }]);
    const isNot = start.tokenType === K.Not;
    const operand = this.tighterThan(1, isNot ? NOT : SIGN);
    return start.image === "+" ? operand : this.operator(start, isNot ? "not" : "negate", [operand]);
  });

  /** A whole chain of And, or of Or, is one node. */
  private readonly connective = this.RULE("connective", (start: IToken, left: Syntax): Syntax => {
    const level = this.nextLevel();
    const args = [left];
    this.AT_LEAST_ONE({
      GATE: () => this.nextLevel() === level,
      DEF: () => {
        this.OR([{ ALT: () => this.CONSUME(K.And) }, { ALT: () => this.CONSUME(K.Or) }]);
        args.push(this.tighterThan(1, level));
      },
    });
    return this.syntax(start, { kind: level === AND ? "and" : "or" }, args);
  });

  private readonly arithmetic = this.RULE("arithmetic", (start: IToken, left: Syntax): Syntax => {
    const level = this.nextLevel();
    return this.operator(start, this.CONSUME(T.Arithmetic).image, [left, this.tighterThan(1, level)]);
  });

  private readonly comparison = this.RULE("comparison", (start: IToken, left: Syntax): Syntax => {
    const name = this.CONSUME(T.Comparison).image.replace("!=", "<>");
    const quantified = (): Syntax => {
      const isAll = this.sees(K.All);
      this.OR1([K.Any, K.Some, K.All].map((type) => ({ ALT: () => this.CONSUME(type) })));
      const form = {
        kind: "any",
        comparison: isAll ? OPPOSITES[name] : name,
        query: this.SUBRULE(this.subquery),
      } as const;
      return this.negatedIf(isAll, start, this.syntax(start, form, [left]));
    };
    return this.OR({
      ERR_MSG: "an expression",
      DEF: [
        { GATE: () => this.sees(T.Open, 2), ALT: quantified },
        { ALT: () => this.operator(start, name, [left, this.tighterThan(1, COMPARISON)]) },
      ],
    });
  });

  private readonly isTest = this.RULE("isTest", (start: IToken, left: Syntax): Syntax => {
    this.CONSUME(K.Is);
    const negated = this.accepts(1, K.Not);
    const test = this.OR([
      { ALT: () => this.CONSUME(K.Null) && this.operator(start, "is null", [left]) },
      { ALT: () => this.CONSUME(K.Unknown) && this.operator(start, "is null", [left]) },
      { ALT: () => this.CONSUME(K.True) && this.operator(start, "is true", [left]) },
      { ALT: () => this.CONSUME(K.False) && this.operator(start, "is false", [left]) },
      {
        ALT: () => {
          this.CONSUME(K.Distinct);
          this.CONSUME(K.From);
          return this.operator(start, "is distinct from", [left, this.tighterThan(1, IS)]);
        },
      },
    ]);
    return this.negatedIf(negated, start, test);
  });

  private readonly predicate = this.RULE("predicate", (start: IToken, left: Syntax): Syntax => {
    const negated = this.accepts(1, K.Not);
    const between = (): Syntax => {
      this.CONSUME(K.Between);
      const low = this.tighterThan(1, COMPARISON);
      this.CONSUME(K.And);
      return this.operator(start, "between", [left, low, this.tighterThan(2, COMPARISON)]);
    };
    const like = (): Syntax => {
      const name = this.OR1([{ ALT: () => this.CONSUME(K.Like) }, { ALT: () => this.CONSUME(K.Ilike) }]).image;
      const args = [left, this.tighterThan(3, COMPARISON)];
      this.OPTION2(() => this.CONSUME(K.Escape) && args.push(this.tighterThan(4, COMPARISON)));
      return this.operator(start, name, args);
    };
    const inQuery = (): Syntax => {
      return this.syntax(start, { kind: "any", comparison: "=", query: this.SUBRULE(this.subquery) }, [left]);
    };
    const inList = (): Syntax => {
      this.CONSUME(T.Open);
      const values = this.list(5, this.expression);
      this.CONSUME(T.Close);
      return this.operator(start, "in", [left].concat(values));
    };
    const within = (): Syntax => {
      this.CONSUME(K.In);
      return this.OR2([{ GATE: () => this.sees(T.OpenQuery), ALT: inQuery }, { ALT: inList }]);
    };
    return this.negatedIf(negated, start, this.OR([{ ALT: between }, { ALT: like }, { ALT: within }]));
  });
}
