import { UsageError } from "@millrace/engine";
import { TRPCError } from "@trpc/server";
import { Unanswered } from "../runs/requester.ts";

/** Passes on why a run didn't do as it was asked. Anything else is a fault, and gets logged as one. */
export function refuse(error: unknown): never {
  if (error instanceof UsageError) throw new TRPCError({ code: "BAD_REQUEST", message: error.message });
  if (error instanceof Unanswered) throw new TRPCError({ code: "CONFLICT", message: error.message });
  throw error;
}
