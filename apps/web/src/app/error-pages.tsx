import { Button } from "@mantine/core";
import { useEffect, useRef, type ReactElement, type ReactNode } from "react";
import { Link, useOutletContext, useRouteError } from "react-router";
import { EmptyState } from "../common/empty-state.tsx";
import { TopBar } from "../common/top-bar.tsx";
import type { ShellContext } from "./shell.tsx";

function ErrorPage(props: { title: string; action?: ReactNode; children: ReactNode }): ReactElement {
  return (
    <>
      <title>{`${props.title} · Millrace`}</title>
      <TopBar />
      <main>
        <EmptyState {...props} />
      </main>
    </>
  );
}

export function NotFoundPage(): ReactElement {
  const action = (
    <Button component={Link} to="/">
      Show all jobs
    </Button>
  );
  return (
    <ErrorPage title="There is no such page" action={action}>
      Check the address.
    </ErrorPage>
  );
}

export function CrashPage(): ReactElement {
  const error = useRouteError();
  const disconnected = useOutletContext<ShellContext | null>()?.disconnected ?? false;
  const wasDisconnectedRef = useRef(false);
  // A browser remembers that a script couldn't be fetched, so only a reload gets it.
  useEffect(() => {
    if (wasDisconnectedRef.current && !disconnected) location.reload();
    wasDisconnectedRef.current = disconnected;
  }, [disconnected]);

  if (disconnected) return <ErrorPage title="This page needs the server">It will open when that is back.</ErrorPage>;
  return (
    <ErrorPage title="This page could not be shown" action={<Button onClick={() => location.reload()}>Reload</Button>}>
      {error instanceof Error ? error.message : "Reload to try again."}
    </ErrorPage>
  );
}
