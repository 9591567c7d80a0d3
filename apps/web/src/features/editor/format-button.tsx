import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { monaco } from "./monaco.ts";

/** Shows nothing for CQL, which has no formatter. */
export function FormatButton({ model }: { model: monaco.editor.ITextModel }): ReactNode {
  function format(): void {
    const editor = monaco.editor.getEditors().find((each) => each.getModel() === model);
    editor?.focus();
    void editor?.getAction("editor.action.formatDocument")?.run();
  }
  return (
    model.getLanguageId() === "typescript" && (
      <Button variant="default" size="compact-xs" onClick={format}>
        Format
      </Button>
    )
  );
}
