import { QueryClient } from "@tanstack/react-query";
import { createTRPCClient, httpLink, httpSubscriptionLink, splitLink, TRPCClientError } from "@trpc/client";
import { createTRPCOptionsProxy } from "@trpc/tanstack-react-query";
import type { AppRouter } from "millrace/router";
import { serverPath } from "./server-path.ts";

const url = serverPath("/trpc");

/** A proxy answers for a server that is down, and with a page that would only give an error of parsing. */
async function fetchAnswer(...call: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...call);
  if (response.status >= 502) throw new Error(`The server can't be reached (status ${response.status})`);
  return response;
}

/** Calls aren't batched, so that a slow check or graph holds nothing else up. */
export const client = createTRPCClient<AppRouter>({
  links: [
    splitLink({
      condition: ({ type }) => type === "subscription",
      true: httpSubscriptionLink({ url }),
      false: httpLink({ url, fetch: fetchAnswer }),
    }),
  ],
});

/** The server is often on this machine, so calls go out even while the browser believes itself offline. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: "always", gcTime: 60_000 },
    mutations: { networkMode: "always" },
  },
});

export const trpc = createTRPCOptionsProxy<AppRouter>({ client, queryClient });

/** Such as `NOT_FOUND`, if the server refused the call. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof TRPCClientError ? (error as TRPCClientError<AppRouter>).data?.code : undefined;
}
