import { Alert } from "@mantine/core";
import type { ReactNode } from "react";

/** Shows nothing while there is no error. */
export function ErrorAlert({ title, error }: { title: string; error: { message: string } | null }): ReactNode {
  return (
    error && (
      <Alert
        color="red"
        title={title}
        p="sm"
        styles={{ message: { whiteSpace: "pre-wrap", overflowWrap: "anywhere" } }}
      >
        {error.message}
      </Alert>
    )
  );
}
