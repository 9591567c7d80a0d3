import { TRPCError } from "@trpc/server";

export function notFound(what: string): never {
  throw new TRPCError({ code: "NOT_FOUND", message: `There is no ${what}` });
}
