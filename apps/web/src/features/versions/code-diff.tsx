import { Box, SimpleGrid, Text, useComputedColorScheme } from "@mantine/core";
import type { Language } from "millrace/router";
import { useEffect, useRef, type ReactElement } from "react";
import { MONOSPACE_FAMILY } from "../../common/palette.ts";
import { monaco } from "../editor/monaco.ts";

const OPTIONS: monaco.editor.IStandaloneDiffEditorConstructionOptions = {
  automaticLayout: true,
  enableSplitViewResizing: false,
  folding: false,
  fontFamily: MONOSPACE_FAMILY,
  fontSize: 12,
  hideUnchangedRegions: { enabled: true, contextLineCount: 6, minimumLineCount: 10 },
  ignoreTrimWhitespace: false,
  lineHeight: 19,
  lineNumbersMinChars: 3,
  occurrencesHighlight: "off",
  readOnly: true,
  renderGutterMenu: false,
  renderOverviewRuler: false,
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  stickyScroll: { enabled: false },
  useInlineViewWhenSpaceIsLimited: false,
  wordWrap: "on",
};

interface Side {
  label: string;
  source: string;
}

/** Made once for each language and never disposed of, since Monaco's workers may still be asking about them. */
function modelOf(side: string, language: Language, source: string): monaco.editor.ITextModel {
  const uri = monaco.Uri.parse(`file:///diff/${side}.${language === "cql" ? "cql" : "ts"}`);
  const model = monaco.editor.getModel(uri) ?? monaco.editor.createModel("", language, uri);
  model.setValue(source);
  return model;
}

/** The diff editor clears its sides' labels whenever another option changes. */
function keepLabelled(side: monaco.editor.ICodeEditor, ariaLabel: string): void {
  side.updateOptions({ ariaLabel });
  side.onDidChangeConfiguration(() => {
    if (side.getOption(monaco.editor.EditorOption.ariaLabel) !== ariaLabel) side.updateOptions({ ariaLabel });
  });
}

/** Two texts side by side, with their differences marked. Only one is shown at a time. */
export function CodeDiff({ language, before, after }: { language: Language; before: Side; after: Side }): ReactElement {
  const containerRef = useRef<HTMLDivElement>(null);
  const editorRef = useRef<monaco.editor.IStandaloneDiffEditor>(null);
  const colorScheme = useComputedColorScheme("light", { getInitialValueInEffect: false });
  useEffect(() => monaco.editor.setTheme(colorScheme), [colorScheme]);

  useEffect(() => {
    const editor = (editorRef.current = monaco.editor.createDiffEditor(containerRef.current!, OPTIONS));
    keepLabelled(editor.getOriginalEditor(), "The earlier code");
    keepLabelled(editor.getModifiedEditor(), "The later code");
    return () => editor.dispose();
  }, []);

  useEffect(() => {
    const editor = editorRef.current!;
    editor.setModel(null);
    editor.updateOptions({ hideUnchangedRegions: { enabled: before.source !== after.source } });
    editor.setModel({
      original: modelOf("before", language, before.source),
      modified: modelOf("after", language, after.source),
    });
  }, [language, before.source, after.source]);

  return (
    <>
      <SimpleGrid cols={2} spacing={0} style={{ borderBottom: "1px solid var(--line-color)" }}>
        {[before, after].map(({ label }, side) => (
          <Text key={side} size="xs" c="dimmed" px="sm" py={6} truncate>
            {label}
          </Text>
        ))}
      </SimpleGrid>
      <Box ref={containerRef} flex={1} mih={0} />
    </>
  );
}
