import type { IToken } from "chevrotain";
import { refuse } from "../refusal.ts";
import { PatternParser } from "./pattern-parser.ts";
import { K, spanOf, STREAM_OPERATORS, T } from "./tokens.ts";
import type { FromSyntax, Heading, JoinSyntax, QuerySyntax, TableSyntax, WindowSyntax } from "./tree.ts";

type Extent = Partial<Pick<WindowSyntax, "rows" | "rangeMs" | "slide" | "gapMs">>;

const OUTER_JOINS = new Map([
  [K.Left, "left"],
  [K.Right, "right"],
  [K.Full, "full"],
] as const);

/** The From clause, with its joins and windows. */
export abstract class FromParser extends PatternParser {
  protected abstract readonly streamed: () => QuerySyntax;

  protected readonly from = this.RULE("from", (): FromSyntax => {
    const start = this.CONSUME(K.From);
    const at = (right: FromSyntax): JoinSyntax["at"] => ({ from: start.startOffset, to: right.at?.to });
    return this.list(1, this.joined).reduce((left, right) => {
      return { kind: "join", type: "inner", left, right, on: null, using: null, at: at(right) };
    });
  });

  private readonly joined = this.RULE("joined", (): FromSyntax => {
    let left = this.SUBRULE(this.joinOperand);
    this.MANY(() => (left = this.SUBRULE(this.join, { ARGS: [left] })));
    return left;
  });

  private readonly join = this.RULE("join", (left: FromSyntax): JoinSyntax => {
    const start = this.LA(1);
    const isNatural = this.accepts(1, K.Natural);
    const word = this.OPTION(() =>
      this.OR([K.Inner, K.Cross, ...OUTER_JOINS.keys()].map((type) => ({ ALT: () => this.CONSUME(type) }))),
    );
    const type = OUTER_JOINS.get(word?.tokenType ?? K.Inner) ?? "inner";
    this.OPTION2({ GATE: () => type !== "inner", DEF: () => this.CONSUME(K.Outer) });
    this.CONSUME(K.Join);
    const right = this.SUBRULE(this.joinOperand);
    const isBare = isNatural || word?.tokenType === K.Cross;
    const on = this.OPTION3({ GATE: () => !isBare, DEF: () => this.CONSUME(K.On) && this.SUBRULE(this.expression) });
    const using = this.OPTION4({
      GATE: () => !isBare && !on,
      DEF: () => this.CONSUME(K.Using) && this.SUBRULE(this.names),
    });
    const at = this.since(start);
    if (!isBare && !on && !using) refuse("This join has no condition", at, "Add On or Using, or write Cross Join.");
    return { kind: "join", type, left, right, on: on ?? null, using: isNatural ? "natural" : (using ?? null), at };
  });

  private readonly joinOperand = this.RULE("joinOperand", (): FromSyntax => {
    const parenthesized = (): FromSyntax => {
      this.CONSUME(T.Open);
      const joined = this.SUBRULE(this.joined);
      this.CONSUME(T.Close);
      return joined;
    };
    return this.OR({
      ERR_MSG: "a stream, table or subquery",
      DEF: [
        { GATE: () => this.LA(1).tokenType !== T.Open, ALT: () => this.SUBRULE(this.table) },
        { ALT: parenthesized },
      ],
    });
  });

  protected startsStreamOperator(): boolean {
    return STREAM_OPERATORS.includes(this.LA(1).tokenType) && this.sees(T.Open, 2);
  }

  protected readonly named = this.RULE("named", (): QuerySyntax => {
    const name = this.SUBRULE(this.name);
    return { kind: "named", name, at: name.at };
  });

  /** The alias may stand before or after the pattern and the window. */
  private readonly table = this.RULE("table", (): TableSyntax => {
    const start = this.LA(1);
    const isLateral =
      this.OPTION({ GATE: () => this.sees(T.Open, 2), DEF: () => this.CONSUME(K.Lateral) }) !== undefined;
    const source = this.OR([
      { ALT: () => this.SUBRULE(this.subquery) },
      { GATE: () => this.startsStreamOperator(), ALT: () => this.SUBRULE(this.streamed) },
      { ALT: () => this.SUBRULE(this.named) },
    ]);
    if (this.sees(T.Open)) this.refuseTableFunction(start);
    const early = this.SUBRULE(this.tableAlias);
    const pattern = this.OPTION1(() => this.SUBRULE(this.pattern)) ?? null;
    const middle = this.OPTION2({ GATE: () => pattern !== null, DEF: () => this.SUBRULE1(this.tableAlias) });
    const window = this.OPTION3(() => this.SUBRULE(this.window)) ?? null;
    const late = this.OPTION4({ GATE: () => !(pattern ? middle : early), DEF: () => this.SUBRULE2(this.tableAlias) });
    if (window && this.sees(K.Match_Recognize))
      this.unsupported("Match_Recognize after a window", "Limit a match with Within.");
    return { kind: "table", source, isLateral, pattern, window, alias: late ?? middle ?? early, at: this.since(start) };
  });

  private refuseTableFunction(name: IToken): never {
    const suggestion = "A window follows its stream in brackets, as in Bid [Range 10 Seconds Slide 10 Seconds].";
    refuse("A function in From is not supported", spanOf(name), suggestion);
  }

  private readonly tableAlias = this.RULE("tableAlias", (): Heading | null => {
    const alias = this.OPTION({
      GATE: () => this.startsAlias(),
      DEF: () => {
        this.accepts(1, K.As);
        return this.SUBRULE(this.heading);
      },
    });
    return alias ?? null;
  });

  private readonly window = this.RULE("window", (): WindowSyntax => {
    const start = this.CONSUME(T.OpenBracket);
    const partitionBy = this.OPTION(() => this.SUBRULE(this.partitionBy)) ?? [];
    const extent = this.OR<Extent>([
      { ALT: () => this.SUBRULE(this.range) },
      { ALT: () => this.SUBRULE(this.rows) },
      { ALT: () => this.CONSUME(K.Now) && { rangeMs: 0 } },
      { ALT: () => this.CONSUME(K.Unbounded) && { rangeMs: Infinity } },
      { ALT: () => this.CONSUME(K.Session) && { gapMs: this.SUBRULE(this.length) } },
    ]);
    if (this.sees(K.Slide))
      this.unsupported("Slide after this window", "To report a growing result now and then, use Rstream with Every.");
    this.CONSUME(T.CloseBracket);
    return { partitionBy, rows: null, rangeMs: null, slide: null, gapMs: null, ...extent, at: this.since(start) };
  });

  private readonly range = this.RULE("range", (): Extent => {
    this.CONSUME(K.Range);
    const bounded = (): Extent => {
      const rangeMs = this.SUBRULE(this.length);
      return { rangeMs, slide: this.OPTION(() => this.CONSUME(K.Slide) && this.SUBRULE(this.period)) ?? null };
    };
    return this.OR({
      ERR_MSG: "a length such as 10 Seconds",
      DEF: [{ ALT: () => this.CONSUME(K.Unbounded) && { rangeMs: Infinity } }, { ALT: bounded }],
    });
  });

  private readonly rows = this.RULE("rows", (): Extent => {
    this.CONSUME(K.Rows);
    const bounded = (): Extent => {
      const count = this.SUBRULE(this.wholeNumber);
      const slide = this.OPTION(() => this.CONSUME(K.Slide) && this.SUBRULE1(this.wholeNumber)) ?? 1;
      return {
        rows: { count, slide },
        rangeMs: this.OPTION1(() => this.CONSUME(K.Range) && this.SUBRULE(this.length)) ?? null,
      };
    };
    return this.OR([{ ALT: bounded }, { ALT: () => this.CONSUME(K.Unbounded) && { rangeMs: Infinity } }]);
  });
}
