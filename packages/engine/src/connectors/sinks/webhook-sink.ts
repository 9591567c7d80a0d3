import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { SINK_DEFAULTS, type SinkSpecOf } from "@millrace/shared";
import type { Delivery, Sink, SinkPosition, SinkTarget } from "../connector.ts";
import { rowId, rowMessages } from "./row-messages.ts";
import { SinkError } from "./sink-error.ts";
import { withoutSecrets } from "./webhook-secrets.ts";

/** These find fault with the body. Any other failure is taken to be the receiver's. */
const REFUSALS = [400, 413, 422];
const QUOTED_LENGTH = 200;
const MAX_ANSWER_BYTES = 64 * 1024;

/** Posts rows as JSON, one request at a time, until each has had a 2xx answer. */
export class WebhookSink implements Sink {
  readonly label: string;
  readonly maxRows: number;
  private readonly url: URL;
  private readonly client: typeof http | typeof https;
  private agent: http.Agent | undefined;

  constructor(
    private readonly spec: SinkSpecOf<"webhook">,
    private readonly target: SinkTarget,
  ) {
    this.url = new URL(spec.url);
    this.client = this.url.protocol === "https:" ? https : http;
    // Many services put the secret in the path.
    this.label = `${this.url.origin}/${this.url.pathname === "/" ? "" : "…"}`;
    this.maxRows = spec.batchRows ?? 1;
  }

  async open(stored: SinkPosition): Promise<SinkPosition> {
    this.agent = new this.client.Agent({ keepAlive: true });
    return stored;
  }

  async write(delivery: Delivery): Promise<undefined> {
    const messages = rowMessages(this.target, delivery);
    const { first } = delivery;
    const id = rowId(this.target, first) + (messages.length > 1 ? `-${first + messages.length - 1}` : "");
    const body = this.spec.batchRows === undefined ? messages[0] : `[${messages.join(",")}]`;
    const { answer, text } = await this.post(id, Buffer.from(body));
    const { statusCode = 0 } = answer;
    if (statusCode >= 200 && statusCode < 300) return;
    const quoted = withoutSecrets(text, this.url, this.spec.headers)
      .replace(/[\p{Cc}\s]+/gu, " ")
      .trim();
    const detail = statusCode < 400 ? "redirects aren't followed" : quoted.slice(0, QUOTED_LENGTH);
    const message = `it answered ${statusCode}${detail && `: ${detail}`}`;
    throw new SinkError(REFUSALS.includes(statusCode) ? "refused" : "busy", message, retryAfterMs(answer));
  }

  async close(): Promise<void> {
    this.agent?.destroy();
    this.agent = undefined;
  }

  private post(id: string, body: Buffer): Promise<{ answer: IncomingMessage; text: string }> {
    const { agent } = this;
    const { timeoutMs = SINK_DEFAULTS.timeoutMs } = this.spec;
    const own = { "Idempotency-Key": id, "Content-Length": body.length };
    const headers = { "Content-Type": "application/json", "User-Agent": "millrace", ...this.spec.headers, ...own };
    return new Promise((resolve, reject) => {
      const request = this.client.request(this.url, { method: "POST", agent, headers });
      const timer = setTimeout(() => request.destroy(new Error(`it didn't answer in ${timeoutMs} ms`)), timeoutMs);
      let isAnswered = false;
      request.on("close", () => {
        clearTimeout(timer);
        if (!isAnswered) reject(new Error("it closed the connection"));
      });
      request.on("error", (error: NodeJS.ErrnoException) => {
        if (isAnswered) return;
        // The receiver may close an idle connection just as it is used again, and that is no failure.
        const wasStale = request.reusedSocket && error.code === "ECONNRESET" && agent === this.agent;
        if (wasStale) resolve(this.post(id, body));
        else reject(error);
      });
      request.on("response", (answer) => {
        isAnswered = true;
        let text = "";
        answer.setEncoding("utf8").on("data", (more: string) => {
          if ((text += more).length > MAX_ANSWER_BYTES) answer.destroy();
        });
        // The status is the answer, whether or not its body arrives whole.
        answer.on("error", () => {}).on("close", () => resolve({ answer, text }));
      });
      request.end(body);
    });
  }
}

/** The header holds seconds, or a date. */
function retryAfterMs({ headers }: IncomingMessage): number {
  const text = headers["retry-after"] ?? "";
  return (/^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now()) || 0;
}
