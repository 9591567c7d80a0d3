import { Box, useComputedColorScheme } from "@mantine/core";
import { useEffect, useEffectEvent, useRef, type ReactElement } from "react";
import { useLocation } from "react-router";
import { MONOSPACE_FAMILY } from "../../common/palette.ts";
import { monaco } from "./monaco.ts";

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  // After a word that is already complete, Enter is a line break.
  acceptSuggestionOnEnter: "smart",
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: MONOSPACE_FAMILY,
  fontSize: 13,
  lineHeight: 20,
  lineNumbersMinChars: 4,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  padding: { top: 6, bottom: 6 },
  // Queries are written in strings.
  quickSuggestions: { other: true, strings: true, comments: false },
  // A dimmed line number is too faint to read.
  renderFinalNewline: "on",
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  wordBasedSuggestions: "off",
  wordWrap: "on",
  wrappingIndent: "indent",
};

/** Where the cursor and scroll were when each model was last shown. */
const viewStates = new WeakMap<monaco.editor.ITextModel, monaco.editor.ICodeEditorViewState | null>();

interface CodeEditorProps {
  model: monaco.editor.ITextModel;
  label: string;
  onRun: () => void;
  onPreview?: () => void;
  onLine?: (line: number) => void;
}

/** Goes to the `line` and `column` of the URL whenever a link names them. */
export function CodeEditor({ model, label, onRun, onPreview, onLine }: CodeEditorProps): ReactElement {
  const containerRef = useRef<HTMLDivElement>(null);
  const editorRef = useRef<monaco.editor.IStandaloneCodeEditor>(null);
  const colorScheme = useComputedColorScheme("light", { getInitialValueInEffect: false });
  const location = useLocation();
  const run = useEffectEvent(onRun);
  const preview = useEffectEvent(() => onPreview?.());
  const canPreview = onPreview !== undefined;
  const moved = useEffectEvent((line: number) => onLine?.(line));

  useEffect(() => monaco.editor.setTheme(colorScheme), [colorScheme]);

  useEffect(() => {
    // Without a language service, every use of a keyword would light up.
    const occurrencesHighlight = model.getLanguageId() === "cql" ? "off" : "singleFile";
    const editor = monaco.editor.create(containerRef.current!, {
      ...OPTIONS,
      model,
      ariaLabel: label,
      occurrencesHighlight,
    });
    editorRef.current = editor;
    editor.onDidChangeCursorPosition(({ position }) => moved(position.lineNumber));
    editor.restoreViewState(viewStates.get(model) ?? null);
    const action = editor.addAction({
      id: "millrace.run",
      label: "Run…",
      keybindings: [monaco.KeyMod.CtrlCmd | monaco.KeyCode.Enter],
      run: () => run(),
    });
    const previewAction = editor.addAction({
      id: "millrace.preview",
      label: "Preview",
      precondition: String(canPreview),
      keybindings: [monaco.KeyMod.CtrlCmd | monaco.KeyMod.Shift | monaco.KeyCode.Enter],
      run: () => preview(),
    });
    return () => {
      previewAction.dispose();
      viewStates.set(model, editor.saveViewState());
      action.dispose();
      editor.dispose();
    };
  }, [model, label, canPreview]);

  useEffect(() => {
    const query = new URLSearchParams(location.search);
    const position = { lineNumber: Number(query.get("line")), column: Number(query.get("column")) || 1 };
    if (!(position.lineNumber > 0)) return;
    editorRef.current!.setPosition(position);
    editorRef.current!.revealPositionInCenterIfOutsideViewport(position);
    editorRef.current!.focus();
  }, [location]);

  // A dialog focuses the element that is marked so, and this one passes that on.
  return (
    <Box
      ref={containerRef}
      flex={1}
      mih={0}
      data-autofocus
      tabIndex={-1}
      onFocus={({ target, currentTarget }) => target === currentTarget && editorRef.current?.focus()}
    />
  );
}
