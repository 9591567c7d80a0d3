import { Modal, Progress, Stack } from "@mantine/core";
import type { Upload } from "millrace/router";
import { useEffect, useEffectEvent, useState, type ReactElement } from "react";
import { useNavigate } from "react-router";
import { uploadFile } from "../../api/upload.ts";
import { ErrorAlert } from "../../common/error-alert.tsx";
import { editPath } from "../../common/paths.ts";
import { FileJobDialog } from "../inference/file-job-dialog.tsx";
import { importJob, languageOfFile } from "./job-file.ts";

/** Imports a job's code, or uploads data and goes on to its columns. Closing it cuts an upload short. */
export function FileIntake({ files, onClose }: { files: File[]; onClose: () => void }): ReactElement {
  const navigate = useNavigate();
  const [sentShare, setSentShare] = useState(0);
  const [upload, setUpload] = useState<Upload | null>(null);
  const [error, setError] = useState<Error | null>(null);
  const [file] = files;

  const take = useEffectEvent(async (signal: AbortSignal) => {
    if (files.length > 1) throw new Error("A job starts from one file. Drop one, and add the others when you run it.");
    if (!languageOfFile(file.name)) return setUpload(await uploadFile(file, setSentShare, signal));
    await navigate(editPath((await importJob(file)).id));
    onClose();
  });
  useEffect(() => {
    const taking = new AbortController();
    // Deferred, so that an effect that is undone at once takes nothing.
    queueMicrotask(() => void (taking.signal.aborted || take(taking.signal).catch(setError)));
    return () => taking.abort();
  }, []);

  if (upload) return <FileJobDialog upload={upload} onClose={onClose} />;
  return (
    <Modal opened onClose={onClose} title={`Reading ${file.name}`} closeOnClickOutside={error !== null}>
      <Stack>
        <ErrorAlert title="No job was made" error={error} />
        {!error && <Progress value={sentShare * 100} aria-label="Upload progress" />}
      </Stack>
    </Modal>
  );
}
