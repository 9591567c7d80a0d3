import type { IToken, TokenType } from "chevrotain";
import type { Period } from "../plan.ts";
import { didYouMean, refuse } from "../refusal.ts";
import type { Parameter } from "../script.ts";
import type { Span, SqlShape } from "../types.ts";
import { EmbeddedActionsParser, EOF } from "./chevrotain.ts";
import { lengthOf, periodOf, shapeOf, unitOf, wholeNumberOf } from "./literals.ts";
import { EXPECTATIONS } from "./syntax-errors.ts";
import { K, spanOf, T, unquote, VOCABULARY } from "./tokens.ts";
import type { Heading, Name } from "./tree.ts";

/** Tokens up to a closing parenthesis, the rule that reads them, and the empty node that its result will fill. */
export interface Postponed {
  readonly tokens: IToken[];
  readonly rule: () => object;
  readonly node: object;
}

/*
 * The grammar is one chevrotain parser, built up by subclasses: names and literals here, then operands, expressions,
 * patterns, From, queries and statements. It looks one token ahead. Where a word may be a keyword or a name, a gate
 * peeks further. Chevrotain first runs each rule on dummy tokens to record it, so whatever can throw is in an ACTION.
 */
export abstract class BaseParser extends EmbeddedActionsParser {
  protected postponed: Postponed[] = [];
  protected parameters: readonly Parameter[] = [];

  constructor(validates: boolean) {
    super(VOCABULARY, { maxLookahead: 1, skipValidations: !validates, errorMessageProvider: EXPECTATIONS });
  }

  protected sees(type: TokenType, ahead = 1): boolean {
    const seen = this.LA(ahead);
    return seen.tokenType === type || type.categoryMatchesMap?.[seen.tokenTypeIdx] === true;
  }

  /** From a token to the last one consumed. */
  protected since(start: IToken): Span {
    if (this.RECORDING_PHASE) return { from: 0, to: 0 };
    return { from: start.startOffset, to: spanOf(this.LA(0)).to };
  }

  /** Consumes a token if it is next. `place` tells the optional parts of one rule apart. */
  protected accepts(place: number, type: TokenType): boolean {
    return this.option(place, () => this.consume(place, type)) !== undefined;
  }

  /** Once in a rule at most. */
  protected acceptsEither(...types: TokenType[]): TokenType | undefined {
    return this.OPTION9(() => this.OR9(types.map((type) => ({ ALT: () => this.CONSUME9(type).tokenType }))));
  }

  /** One or more of a rule, with commas between. */
  protected list<Item>(place: number, rule: () => Item): Item[] {
    const items = [this.subrule(place, rule as never) as Item];
    this.many(place, () => {
      this.consume(place, T.Comma);
      items.push(this.subrule(place + 100, rule as never));
    });
    return items;
  }

  /** Skips to the end of an open parenthesis. Its content is parsed afterwards, so that nesting takes no stack. */
  protected postpone<Node extends object>(rule: () => Node): Node {
    return this.ACTION(() => {
      const [tokens, node] = [[] as IToken[], {} as Node];
      for (let open = 1; open > 0 && !this.sees(EOF); this.SKIP_TOKEN()) {
        tokens.push(this.LA(1));
        open += Number(this.sees(T.Open)) - Number(this.sees(T.Close));
      }
      if (tokens.length === 0) refuse("This parenthesis is never closed", spanOf(this.LA(0)));
      this.postponed.push({ tokens, rule, node });
      return node;
    });
  }

  protected unsupported(what: string, suggestion: string | null = null, at = spanOf(this.LA(1))): void {
    this.ACTION(() => refuse(`${what} is not supported`, at, suggestion));
  }

  protected nameOf(token: IToken): Name {
    const isQuoted = token.tokenType === T.Quoted;
    if (isQuoted && token.image.length === 2) refuse("A name cannot be empty", spanOf(token));
    return { text: isQuoted ? unquote(token) : token.image, isQuoted, at: spanOf(token) };
  }

  protected readonly name = this.RULE("name", (): Name => this.nameOf(this.CONSUME(T.Name)));

  protected readonly names = this.RULE("names", (): Name[] => {
    this.CONSUME(T.Open);
    const names = this.list(1, this.name);
    this.CONSUME(T.Close);
    return names;
  });

  protected readonly heading = this.RULE("heading", (): Heading => {
    return { name: this.SUBRULE(this.name), columns: this.OPTION(() => this.SUBRULE(this.names)) ?? null };
  });

  protected startsAlias(): boolean {
    return this.sees(K.As) || this.sees(T.Alias);
  }

  protected parameterOf(token: IToken): Parameter {
    const parameter = this.parameters.find(({ name }) => `:${name}` === token.image);
    const names = this.parameters.map(({ name }) => `:${name}`);
    return parameter ?? refuse(`There is no parameter ${token.image}`, spanOf(token), didYouMean(token.image, names));
  }

  /** The digits of a number, or of an INT parameter. */
  private readonly amount = this.RULE("amount", (): string => {
    const token = this.CONSUME(T.Amount);
    if (token.tokenType !== T.Parameter) return token.image;
    const { type, value } = this.parameterOf(token);
    if (type.kind === "int" && typeof value === "number" && value >= 0) return String(value);
    return refuse(`Here ${token.image} must be an INT of at least 0`, spanOf(token));
  });

  protected readonly wholeNumber = this.RULE("wholeNumber", (): number => {
    const start = this.LA(1);
    const digits = this.SUBRULE(this.amount);
    return this.ACTION(() => wholeNumberOf(digits, spanOf(start)));
  });

  protected readonly unit = this.RULE("unit", (): number => {
    const token = this.CONSUME(T.Unit);
    return this.ACTION(() => unitOf(token.image, spanOf(token)));
  });

  /** `5`, `1.5 Hours`, `Interval '5' Minute` or `Interval '1 hour 30 minutes'`, in milliseconds. */
  protected readonly length = this.RULE("length", (): number => {
    const start = this.LA(1);
    const amount = this.OR({
      ERR_MSG: "a length such as 10 Seconds",
      DEF: [
        { ALT: () => this.SUBRULE(this.amount) },
        {
          ALT: () => {
            this.CONSUME(K.Interval);
            return this.OR1([{ ALT: () => unquote(this.CONSUME(T.Text)) }, { ALT: () => this.SUBRULE1(this.amount) }]);
          },
        },
      ],
    });
    const unitMs = this.OPTION(() => this.SUBRULE(this.unit));
    return this.ACTION(() => lengthOf(amount, unitMs, this.since(start)));
  });

  protected readonly period = this.RULE("period", (): Period => {
    const start = this.LA(1);
    const lengthMs = this.SUBRULE(this.length);
    const zone = this.OPTION(() => {
      this.CONSUME(K.Time);
      this.CONSUME(K.Zone);
      return unquote(this.CONSUME(T.Text));
    });
    return this.ACTION(() => periodOf(lengthMs, zone ?? null, this.since(start)));
  });

  protected readonly type = this.RULE("type", (): SqlShape => {
    const start = this.LA(1);
    const word = this.OR({ ERR_MSG: "a type", DEF: [{ ALT: () => this.CONSUME(T.Name).image }] });
    this.OPTION({
      GATE: () => /^(double precision|char(acter)? varying)$/i.test(`${word} ${this.LA(1).image}`),
      DEF: () => this.CONSUME(T.Plain),
    });
    const sizes = this.OPTION1(() => {
      this.CONSUME(T.Open);
      const sizes = this.list(2, this.wholeNumber);
      this.CONSUME(T.Close);
      return sizes;
    });
    this.OPTION2({
      GATE: () => /^timestamp$/i.test(word) && this.sees(K.Time, 2),
      DEF: () => {
        this.OR1([K.With, K.Without].map((type) => ({ ALT: () => this.CONSUME(type) })));
        for (const type of [K.Time, K.Zone]) this.CONSUME(type);
      },
    });
    return this.ACTION(() => shapeOf(word, sizes ?? [], this.since(start)));
  });
}
