import { fieldsFor, type ExecutionForm } from "../runs/execution-form.ts";

/** Under these choices, no setting is left out for making no difference. */
export const WIDEST_CHOICES = { scheme: "opatsi", scheduler: "chain-flush" } as const;

const FIELDS = fieldsFor(WIDEST_CHOICES as ExecutionForm, { transacts: true, invokes: true, queries: true }).flat();

export function settingLabel(name: string): string {
  return FIELDS.find((field) => field.name === name)?.label ?? name;
}
