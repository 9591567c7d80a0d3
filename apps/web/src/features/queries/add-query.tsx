import { Button } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconPlus } from "@tabler/icons-react";
import type { RunDetail } from "millrace/router";
import { lazy, Suspense, type ReactElement } from "react";

// It brings Monaco.
const AddQueryDialog = lazy(async () => ({ default: (await import("./add-query-dialog.tsx")).AddQueryDialog }));

export function AddQuery({ run }: { run: RunDetail }): ReactElement {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" leftSection={<IconPlus size={14} />} onClick={open}>
        Add a query
      </Button>
      <Suspense>{opened && <AddQueryDialog run={run} onClose={close} />}</Suspense>
    </>
  );
}
