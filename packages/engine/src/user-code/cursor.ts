import { inspect } from "node:util";

/** A row, event or context whose fields are read from wherever a generated loop currently is. */
export class Cursor {
  [inspect.custom](): object {
    return { ...this };
  }
}

/** A field's name, its getter, and its setter if it can be assigned. */
export type Accessor = readonly [name: string, get: () => unknown, set?: (value: unknown) => void];

/** The fields are own and enumerable, so that spreading and logging show them. */
export function createCursor(accessors: readonly Accessor[], whyReadOnly: string): Cursor {
  // With a class of its own, V8 gives this cursor its own shape and can inline the accessors.
  const cursor = new (class extends Cursor {})();
  for (const [name, get, set] of accessors) {
    const refuse = (): never => {
      throw new TypeError(`Can't assign to ${name}: ${whyReadOnly}`);
    };
    Object.defineProperty(cursor, name, { get, set: set ?? refuse, enumerable: true });
  }
  return Object.preventExtensions(cursor);
}
