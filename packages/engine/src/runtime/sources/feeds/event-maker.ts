import type { GeneratorInput } from "@millrace/shared";
import type { Field } from "../../../columns/field.ts";
import { newColumn, type Column, type Rows } from "../../../columns/rows.ts";
import type { JobModule } from "../../../compiler/job-module.ts";
import { formatDiagnostic, messageOf, UsageError } from "../../../errors.ts";
import { SeededDraw } from "../../../generators/seeded-draw.ts";
import type { SourceNode } from "../../../plan/plan.ts";
import { GeneratedCode, numberedNames } from "../../../user-code/generated-code.ts";
import { withPurityGuard } from "../../../user-code/purity.ts";
import { parseParameters, unknownName, type TypedValues } from "../../parameters.ts";

const CHUNK_EVENTS = 10_240;
const DEFAULT_SEED = 1;

/** So many events have been made, and the random numbers go on from `draw`. */
export type GeneratorBookmark = { readonly rows: number; readonly draw: readonly number[] };

/** A stream's generator, with the run's settings and seed. */
export class EventMaker {
  readonly name: string;
  readonly count: number;
  /** All that decides which events it makes, but for the job's code and for changes while it runs. */
  readonly identity: string;
  made = 0;
  private readonly draw: SeededDraw;
  private readonly settingFields: readonly Field[];
  private settings!: object;
  private readonly fill: (columns: Column[], from: number, length: number, settings: object) => void;

  constructor(
    private readonly node: SourceNode,
    private readonly input: GeneratorInput,
    private readonly module: JobModule,
  ) {
    const generator = node.generators.find(({ name }) => name === (input.name ?? name));
    if (node.generators.length === 0) throw new UsageError(`The stream "${node.name}" has no generator`);
    if (!generator)
      throw unknownName(
        "generator",
        input.name ?? "",
        node.generators.map(({ name }) => name),
      );
    this.name = generator.name;
    this.count = input.events ?? generator.events;
    if (!Number.isSafeInteger(this.count) || this.count < 0)
      throw new UsageError("The number of events must be a whole number");
    if (input.rate !== undefined && !(input.rate > 0)) throw new UsageError("The rate must be above 0 events a second");
    this.draw = new SeededDraw(input.seed ?? DEFAULT_SEED, this.count);
    const given = Object.entries(input.settings ?? {}).sort();
    this.identity = JSON.stringify([generator.name, this.count, input.seed ?? DEFAULT_SEED, given]);
    const code = new GeneratedCode();
    const draw = code.constant(this.draw, "draw");
    this.settingFields = generator.settings;
    this.tune({});
    this.fill =
      code.instantiate(`return function generate([${numberedNames("out", node.fields.length)}], from, length, settings) {
      for (let at = 0; at < length; at++) {
        ${draw}.index = from + at;
        const row = ${code.constant(generator.make, "make")}(${draw}, settings);
        ${code.storeRow(node.fields, "row", "out", "at")}
      }
    };`);
  }

  get bookmark(): GeneratorBookmark {
    return { rows: this.made, draw: this.draw.position };
  }

  set bookmark({ rows, draw }: GeneratorBookmark) {
    this.made = rows;
    this.draw.position = draw;
  }

  /** From the next event on, these take the place of the input's settings of the same names. */
  tune(changed: TypedValues): void {
    this.settings = parseParameters(this.settingFields, { ...this.input.settings, ...changed }, "generator setting");
  }

  /** Leaves out the settings that an edit has removed. */
  stillDeclared(settings: TypedValues): TypedValues {
    const isDeclared = (setting: string): boolean => this.settingFields.some(({ name }) => name === setting);
    return Object.fromEntries(Object.entries(settings).filter(([setting]) => isDeclared(setting)));
  }

  /** The next events, but not past the first `upTo` of the run. */
  next(upTo = this.count): Rows {
    const length = Math.min(upTo, this.count, this.made + CHUNK_EVENTS) - this.made;
    const columns = this.node.fields.map(({ type }) => newColumn(type, length));
    try {
      withPurityGuard(() => this.fill(columns, this.made, length, this.settings));
    } catch (error) {
      const message = `The generator of "${this.node.name}" failed at event ${this.draw.index}: ${messageOf(error)}`;
      const location = this.module.locate(error instanceof Error ? error.stack : null) ?? this.node.location;
      throw new Error(formatDiagnostic({ message, location }), { cause: error });
    }
    this.made += length;
    return { length, columns };
  }
}
