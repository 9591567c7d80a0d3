import { Text } from "@mantine/core";
import { createContext, lazy, Suspense, use, useEffect, useState, type ReactElement, type ReactNode } from "react";

const FileIntake = lazy(async () => ({ default: (await import("./file-intake.tsx")).FileIntake }));
const OfferContext = createContext<(files: File[]) => void>(() => {});

/** Gives a function that makes a job of a file, as dropping it would. */
export function useOfferFiles(): (files: File[]) => void {
  return use(OfferContext);
}

/** Takes a file that is dropped anywhere on the page, unless a dialog is open. */
export function FileDrop({ children }: { children: ReactNode }): ReactElement {
  const [files, setFiles] = useState<File[]>([]);
  const [isOver, setOver] = useState(false);

  useEffect(() => {
    // A drag enters the next element before it leaves the last.
    let depth = 0;
    function follow(event: DragEvent): void {
      const { type, dataTransfer } = event;
      if (!dataTransfer?.types.includes("Files")) return;
      // Or the browser would leave the page for the file, and the editor would paste its name.
      event.preventDefault();
      event.stopPropagation();
      const isWelcome = document.querySelector('[aria-modal="true"]') === null;
      dataTransfer.dropEffect = isWelcome ? "copy" : "none";
      if (type === "dragover") return;
      depth = type === "drop" ? 0 : Math.max(0, depth + (type === "dragenter" ? 1 : -1));
      setOver(isWelcome && depth > 0);
      if (type === "drop" && isWelcome) setFiles([...dataTransfer.files]);
    }
    const listening = new AbortController();
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, follow, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);

  return (
    <OfferContext value={setFiles}>
      {children}
      {isOver && (
        <div className="drop-cover">
          <Text fz={20} fw={600}>
            Drop the file to make a job
          </Text>
          <Text size="sm">Data as CSV, JSON, line protocol or Parquet, or a job's code as .ts or .cql</Text>
        </div>
      )}
      <Suspense>{files.length > 0 && <FileIntake files={files} onClose={() => setFiles([])} />}</Suspense>
    </OfferContext>
  );
}
