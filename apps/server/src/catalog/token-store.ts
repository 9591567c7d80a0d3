import { hash, randomBytes } from "node:crypto";
import type { ProducerToken, TokenDraft, TokenService } from "../api/token-schemas.ts";
import type { Database } from "./database.ts";
import { notFound } from "./not-found.ts";

const SELECT_TOKENS = "SELECT id, job_id AS jobId, label_json, scope, hint, created_at AS createdAt FROM tokens";
const HINT_LENGTH = 4;

/** Producers' tokens. Only a secret's SHA-256 is kept: with 256 random bits, a slow hash would add nothing. */
export class TokenStore implements TokenService {
  /** By hash. Producers show a token with every request. */
  private readonly known = new Map<string, ProducerToken>();

  constructor(private readonly database: Database) {}

  list(jobId: number): ProducerToken[] {
    return this.database.all(`${SELECT_TOKENS} WHERE job_id = ? ORDER BY id`, jobId);
  }

  find(secret: string): ProducerToken | undefined {
    const digest = hash("sha256", secret);
    let token = this.known.get(digest);
    if (token) return token;
    token = this.database.first<ProducerToken>(`${SELECT_TOKENS} WHERE sha256 = ?`, digest);
    if (token) this.known.set(digest, token);
    return token;
  }

  create({ jobId, label, scope }: TokenDraft): ProducerToken & { secret: string } {
    if (!this.database.first("SELECT id FROM jobs WHERE id = ?", jobId)) notFound(`job ${jobId}`);
    const secret = `mr_${scope}_${randomBytes(32).toString("base64url")}`;
    const [hint, createdAt] = [secret.slice(-HINT_LENGTH), Date.now()];
    const sql = "INSERT INTO tokens (job_id, label_json, scope, sha256, hint, created_at) VALUES (?, ?, ?, ?, ?, ?)";
    const id = this.database.run(sql, jobId, JSON.stringify(label), scope, hash("sha256", secret), hint, createdAt);
    return { id, jobId, label, scope, hint, createdAt, secret };
  }

  revoke(id: number): void {
    this.database.run("DELETE FROM tokens WHERE id = ?", id);
    this.known.clear();
  }
}
