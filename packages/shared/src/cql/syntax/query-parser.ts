import type { IToken } from "chevrotain";
import type { SetNode } from "../plan.ts";
import { EOF } from "./chevrotain.ts";
import { LimitParser } from "./limit-parser.ts";
import { K, T } from "./tokens.ts";
import type { QuerySyntax, SelectItem, SelectSyntax, StreamOperator, Syntax, ViewSyntax } from "./tree.ts";

type Selection = Pick<SelectSyntax, "operator" | "distinct" | "items">;

export abstract class QueryParser extends LimitParser {
  /** Where the statement calls Ts. */
  protected timeCalls: readonly number[] = [];

  protected readonly query = this.RULE("query", (): QuerySyntax => {
    const start = this.LA(1);
    const views = this.OPTION(() => {
      this.CONSUME(K.With);
      if (/^recursive$/i.test(this.LA(1).image) && this.sees(T.Name, 2)) this.unsupported("With Recursive");
      return this.list(1, this.withView);
    });
    const body = this.SUBRULE(this.union);
    const limit = this.SUBRULE(this.limit);
    const beforeEvery = this.LA(1);
    const every = this.OPTION2(() => {
      this.CONSUME(K.Every);
      return { period: this.SUBRULE(this.period), at: this.since(beforeEvery) };
    });
    if (!views && !limit && !every) return body;
    return { kind: "clauses", views: views ?? [], body, limit, every: every ?? null, at: this.since(start) };
  });

  protected readonly subquery = this.RULE("subquery", (): QuerySyntax => {
    this.CONSUME(T.Open);
    return this.postpone(this.enclosedQuery);
  });

  private readonly enclosedQuery = this.RULE("enclosedQuery", (): QuerySyntax => {
    const query = this.SUBRULE(this.query);
    this.CONSUME(T.Close);
    return query;
  });

  private readonly withView = this.RULE("withView", (): ViewSyntax => {
    const heading = this.SUBRULE(this.heading);
    this.CONSUME(K.As);
    return { ...heading, query: this.SUBRULE(this.subquery) };
  });

  private readonly union = this.RULE("union", (): QuerySyntax => {
    let left = this.SUBRULE(this.intersection);
    this.MANY(() => {
      const word = this.OR([{ ALT: () => this.CONSUME(K.Union) }, { ALT: () => this.CONSUME(K.Except) }]);
      left = this.setOperation(left, word, this.intersection);
    });
    return left;
  });

  private readonly intersection = this.RULE("intersection", (): QuerySyntax => {
    let left = this.SUBRULE(this.queryOperand);
    this.MANY(() => (left = this.setOperation(left, this.CONSUME(K.Intersect), this.queryOperand)));
    return left;
  });

  private setOperation(left: QuerySyntax, word: IToken, operand: () => QuerySyntax): QuerySyntax {
    const all = this.acceptsEither(K.Distinct, K.All) === K.All;
    const at = this.since(word);
    const operator = this.ACTION(() => word.image.toLowerCase() as SetNode["operator"]);
    return { kind: "set", operator, all, left, right: this.SUBRULE1(operand as never), at };
  }

  private readonly queryOperand = this.RULE("queryOperand", (): QuerySyntax => {
    return this.OR([this.select, this.subquery, this.streamed].map((rule) => ({ ALT: () => this.SUBRULE(rule) })));
  });

  private readonly streamOperator = this.RULE("streamOperator", (): StreamOperator => {
    const word = this.OR([K.Istream, K.Dstream, K.Rstream].map((type) => ({ ALT: () => this.CONSUME(type) })));
    this.CONSUME(T.Open);
    return this.ACTION(() => word.image.toLowerCase() as StreamOperator);
  });

  /** `Istream(Select …)` and `Istream(name)`. */
  protected readonly streamed = this.RULE("streamed", (): QuerySyntax => {
    const start = this.LA(1);
    const operator = this.SUBRULE(this.streamOperator);
    const named = (): QuerySyntax => {
      const query = this.SUBRULE(this.named);
      this.CONSUME(T.Close);
      return query;
    };
    const query =
      this.OPTION({ GATE: () => !this.startsStreamOperator(), DEF: named }) ?? this.postpone(this.enclosedQuery);
    return { kind: "stream", operator, query, at: this.since(start) };
  });

  private readonly select = this.RULE("select", (): SelectSyntax => {
    const start = this.CONSUME(K.Select);
    const isDistinct = this.accepts(1, K.Distinct);
    const { operator, distinct, items } = this.OR({
      ERR_MSG: "an expression",
      DEF: [
        { GATE: () => this.startsStreamOperator(), ALT: () => this.SUBRULE(this.streamedSelection) },
        { ALT: () => this.SUBRULE(this.selection) },
      ],
    });
    if (this.sees(EOF) || this.sees(T.Close)) this.unsupported("A Select without From", null, this.since(start));
    const from = this.SUBRULE(this.from);
    const where = this.OPTION3(() => this.CONSUME(K.Where) && this.SUBRULE(this.expression)) ?? null;
    const groupBy = this.OPTION4(() => this.SUBRULE(this.groupBy)) ?? null;
    const having = this.OPTION5(() => this.CONSUME(K.Having) && this.SUBRULE1(this.expression)) ?? null;
    const qualify = this.OPTION6(() => this.CONSUME(K.Qualify) && this.SUBRULE2(this.expression)) ?? null;
    const at = this.since(start);
    const readsTime = this.timeCalls.some((offset) => offset > at.from && offset < at.to);
    return {
      kind: "select",
      operator,
      distinct: isDistinct || distinct,
      items,
      from,
      where,
      groupBy,
      having,
      qualify,
      readsTime,
      at,
    };
  });

  private readonly streamedSelection = this.RULE("streamedSelection", (): Selection => {
    const operator = this.SUBRULE(this.streamOperator);
    const selection = this.SUBRULE(this.selection);
    this.CONSUME(T.Close);
    return { ...selection, operator };
  });

  private readonly selection = this.RULE("selection", (): Selection => {
    const distinct = this.accepts(2, K.Distinct);
    this.OPTION({ GATE: () => this.sees(T.Alias, 2) || this.sees(T.Star, 2), DEF: () => this.CONSUME(K.All) });
    return { operator: null, distinct, items: this.list(1, this.selectItem) };
  });

  private readonly selectItem = this.RULE("selectItem", (): SelectItem => {
    const start = this.LA(1);
    const value = (): SelectItem => {
      const value = this.SUBRULE(this.expression);
      const alias = this.OPTION({
        GATE: () => this.startsAlias(),
        DEF: () => {
          this.accepts(1, K.As);
          return this.SUBRULE(this.name);
        },
      });
      return { kind: "value", value, alias: alias ?? null };
    };
    return this.OR<SelectItem>({
      ERR_MSG: "an expression",
      DEF: [
        {
          GATE: () => this.startsStar(),
          ALT: () => ({ kind: "star", ...this.SUBRULE(this.star), at: this.since(start) }),
        },
        { ALT: value },
      ],
    });
  });

  private readonly groupBy = this.RULE("groupBy", (): Syntax[] => {
    this.CONSUME(K.Group);
    this.CONSUME(K.By);
    const [first, second] = [this.LA(1).image, this.LA(2).image];
    if (/^((rollup|cube) \(|grouping sets)$/i.test(`${first} ${second}`)) {
      this.unsupported("Grouping by sets", "Write a Select for each grouping, with Union All between.");
    }
    return this.OR({
      ERR_MSG: "an expression",
      DEF: [
        { GATE: () => this.sees(T.Close, 2), ALT: () => this.CONSUME(T.Open) && this.CONSUME(T.Close) && [] },
        { ALT: () => this.list(1, this.expression) },
      ],
    });
  });
}
