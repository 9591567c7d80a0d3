import { z } from "zod";
import { idSchema } from "./schemas.ts";

export const tokenDraftSchema = z.object({
  jobId: idSchema,
  /** Says who has it. */
  label: z.string().trim().min(1, "A token needs a label").max(100),
  /** `ingest` can only post to the job's streams, and `read` can only look up rows of its tables. */
  scope: z.enum(["ingest", "read"]),
});

export type TokenDraft = z.infer<typeof tokenDraftSchema>;

export interface ProducerToken extends TokenDraft {
  id: number;
  /** The secret's last characters. */
  hint: string;
  createdAt: number;
}

export interface TokenService {
  list(jobId: number): ProducerToken[];
  create(draft: TokenDraft): ProducerToken & { secret: string };
  revoke(id: number): void;
}
