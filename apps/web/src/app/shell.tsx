import { Affix, Alert, Button, Progress } from "@mantine/core";
import type { ReactElement } from "react";
import { Outlet, ScrollRestoration, useNavigation, useRouteError } from "react-router";
import { useLiveUpdates } from "../api/live.ts";
import { EmptyState } from "../common/empty-state.tsx";
import { TopBar } from "../common/top-bar.tsx";

export function Shell(): ReactElement {
  const { disconnected } = useLiveUpdates();
  const loading = useNavigation().state === "loading";
  return (
    <>
      {loading && (
        <Progress
          value={100}
          animated
          size={2}
          radius={0}
          pos="fixed"
          top={0}
          w="100%"
          style={{ zIndex: 101 }}
          aria-label="Loading the page"
        />
      )}
      <Outlet />
      {disconnected && (
        <Affix position={{ bottom: 16, left: 16 }}>
          <Alert color="orange" variant="filled" title="No connection to the server" maw={400}>
            What you see may be out of date. If the server was restarted, open the address that it printed.
          </Alert>
        </Affix>
      )}
      <ScrollRestoration />
    </>
  );
}

export function NotFoundPage(): ReactElement {
  return (
    <>
      <TopBar />
      <EmptyState
        title="There is no such page"
        action={
          <Button component="a" href="/">
            Show all jobs
          </Button>
        }
      >
        Check the address.
      </EmptyState>
    </>
  );
}

export function CrashPage(): ReactElement {
  const error = useRouteError();
  return (
    <>
      <TopBar />
      <EmptyState
        title="This page could not be shown"
        action={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        {error instanceof Error ? error.message : "Reload to try again."}
      </EmptyState>
    </>
  );
}
