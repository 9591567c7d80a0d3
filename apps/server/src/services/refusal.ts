import { InputError, UsageError } from "@millrace/engine";
import { TRPCError } from "@trpc/server";
import { Unanswered } from "../runs/requester.ts";

export function conflict(message: string): never {
  throw new TRPCError({ code: "CONFLICT", message });
}

export function badRequest(message: string): never {
  throw new TRPCError({ code: "BAD_REQUEST", message });
}

/** Passes on why a run didn't do as it was asked. Anything else is a fault, and gets logged as one. */
export function refuse(error: unknown): never {
  if (error instanceof UsageError || error instanceof InputError) badRequest(error.message);
  if (error instanceof Unanswered) conflict(error.message);
  throw error;
}
