import { UsageError } from "@millrace/engine";
import { tokenDraftSchema } from "../../api/token-schemas.ts";
import type { ServerFlags, TokenFlags } from "../remote.ts";
import { tableLines } from "../sql/table-lines.ts";
import { ServerClient } from "./server-client.ts";

/** Standard output gets the secret alone, so that a script can take it. */
export async function createToken(name: string, { server: url, scope, label }: TokenFlags): Promise<void> {
  const server = new ServerClient(url);
  const { data: draft, error } = tokenDraftSchema.safeParse({ jobId: (await server.job(name)).id, scope, label });
  if (!draft) throw new UsageError(`--label is wrong: ${error.issues[0].message}`);
  const { id, secret } = await server.mutate("tokens.create", draft);
  console.log(secret);
  console.error(`Made ${scope} token ${id} for ${name}. It is shown only this once.`);
}

export async function listTokens(name: string, flags: ServerFlags): Promise<void> {
  const server = new ServerClient(flags.server);
  const tokens = await server.query("tokens.list", { jobId: (await server.job(name)).id });
  if (flags.json) return console.log(JSON.stringify({ version: 1, tokens }, null, 2));
  if (tokens.length === 0) return console.log(`${name} has no tokens.`);
  const columns = [{ name: "id", form: "number" }, ...["scope", "label", "ends in", "made"].map((name) => ({ name }))];
  const rows = tokens.map(({ id, scope, label, hint, createdAt }) => [
    String(id),
    scope,
    label,
    hint,
    new Date(createdAt).toISOString(),
  ]);
  console.log([...tableLines({ columns, rows })].join("").trimEnd());
}

/** The job's name is asked for too, so that a mistyped id can't cut off another job's producer. */
export async function revokeToken(name: string, id: string, flags: ServerFlags): Promise<void> {
  const server = new ServerClient(flags.server);
  const tokens = await server.query("tokens.list", { jobId: (await server.job(name)).id });
  const token = tokens.find((each) => String(each.id) === id);
  if (!token) {
    const ids = tokens.map((each) => each.id).join(", ") || "none";
    throw new UsageError(`${name} has no token with this id. Its tokens' ids: ${ids}`);
  }
  await server.mutate("tokens.revoke", { id: token.id });
  console.log(`Revoked token ${id} of ${name}.`);
}
