import type { Comparison } from "millrace/router";
import { useNavigate } from "react-router";
import { client } from "../../../api/trpc.ts";
import { comparisonPath } from "../paths.ts";

/** Starts a comparison with the same choices, and opens it. */
export function useRepeat({ jobId, preset, spec }: Comparison): (consent: { allowWrites: boolean }) => Promise<void> {
  const navigate = useNavigate();
  return async (consent) => {
    const { id } = preset
      ? await client.comparisons.startPreset.mutate({ preset })
      : await client.comparisons.start.mutate({ ...spec!, ...consent, jobId: jobId! });
    await navigate(comparisonPath(id));
  };
}
