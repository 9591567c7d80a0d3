import { Progress } from "@mantine/core";
import { useEffect, type MouseEvent, type ReactElement } from "react";
import { Outlet, ScrollRestoration, useNavigation } from "react-router";
import { useLiveUpdates } from "../api/live.ts";
import { queryClient } from "../api/trpc.ts";
import { retryDrafts } from "../features/editor/use-draft.ts";
import { FileDrop } from "../features/jobs/file-drop.tsx";

export interface ShellContext {
  disconnected: boolean;
}

function skipToContent(event: MouseEvent): void {
  event.preventDefault();
  const main = document.querySelector("main");
  main?.setAttribute("tabindex", "-1");
  main?.focus({ preventScroll: true });
}

/** Asks again for whatever is shown, and then saves what couldn't be saved. */
async function catchUp(): Promise<void> {
  await queryClient.refetchQueries({ type: "active", stale: true });
  await retryDrafts();
}

export function Shell(): ReactElement {
  const { disconnected } = useLiveUpdates();
  const loading = useNavigation().state === "loading";
  useEffect(() => (disconnected ? () => void catchUp() : undefined), [disconnected]);
  return (
    <FileDrop>
      <a className="skip-link" href="#content" onClick={skipToContent}>
        Skip to the content
      </a>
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
      <Outlet context={{ disconnected } satisfies ShellContext} />
      {disconnected && (
        <div role="alert" className="offline-banner">
          <b>No connection to the server.</b> This page will catch up when it is back. If it has printed a new address,
          open that.
        </div>
      )}
      <ScrollRestoration />
    </FileDrop>
  );
}
