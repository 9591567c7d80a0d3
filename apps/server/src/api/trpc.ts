import { initTRPC } from "@trpc/server";
import { ZodError } from "zod";
import type { Services } from "./services.ts";

export const { router, procedure } = initTRPC.context<Services>().create({
  // Keeps stack traces out of answers.
  isDev: false,
  sse: { ping: { enabled: true, intervalMs: 5000 }, client: { reconnectAfterInactivityMs: 15_000 } },
  errorFormatter({ shape, error }) {
    if (!(error.cause instanceof ZodError)) return shape;
    const causes = error.cause.issues.map(({ path, message }) => (path.length ? `${path.join(".")}: ` : "") + message);
    return { ...shape, message: causes.join("; ") };
  },
});

/** For a call that adds to the data directory, and so is refused while that is at its limit. */
export const storingProcedure = procedure.use(async ({ ctx, next }) => {
  await ctx.disk.checkRoom();
  return next();
});
