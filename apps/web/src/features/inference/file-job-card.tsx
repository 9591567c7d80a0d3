import { FileButton, Progress, Text, UnstyledButton } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useRef, useState, type DragEvent, type ReactElement } from "react";
import { uploadFile } from "../../api/upload.ts";
import { FileJobDialog } from "./file-job-dialog.tsx";

/** Starts a job from a data file that is chosen, or dropped on it. */
export function FileJobCard(): ReactElement {
  const [sentShare, setSentShare] = useState(0);
  const resetFileRef = useRef<() => void>(null);
  const upload = useMutation({ mutationFn: (file: File) => uploadFile(file, setSentShare) });

  function send(file: File | null): void {
    if (file) upload.mutate(file);
    resetFileRef.current?.();
  }

  function drop(event: DragEvent): void {
    event.preventDefault();
    send(event.dataTransfer.files.item(0));
  }

  return (
    <>
      <FileButton onChange={send} resetRef={resetFileRef}>
        {(props) => (
          <UnstyledButton
            {...props}
            className="panel choice-card"
            p="sm"
            disabled={upload.isPending}
            onDragOver={(event) => event.preventDefault()}
            onDrop={drop}
          >
            <Text size="sm" fw={600}>
              From a data file
            </Text>
            <Text size="xs" c={upload.error ? "red" : "dimmed"} mt={2}>
              {upload.error?.message ??
                "Drop a CSV, JSON or line protocol file here, or click to choose one. Its columns become a stream."}
            </Text>
            {upload.isPending && (
              <Progress size="xs" mt={6} w="100%" value={sentShare * 100} aria-label="Upload progress" />
            )}
          </UnstyledButton>
        )}
      </FileButton>
      {upload.data && <FileJobDialog upload={upload.data} onClose={upload.reset} />}
    </>
  );
}
