import { brokerUrlSchema, webhookSinkSchema } from "@millrace/shared";
import { z } from "zod";

function requiredText(what: string): z.ZodString {
  return z
    .string()
    .trim()
    .min(1, { error: `a connection needs ${what}` })
    .max(255, { error: "it may have at most 255 characters" })
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, { error: "it has a character that can't be sent" });
}

const PORT_ERROR = { error: "the port must be a whole number from 1 to 65535" };

/** Where a PostgreSQL database is, and who logs in. */
const postgresAddressSchema = z.object({
  host: requiredText("a host").refine((host) => z.ipv6().safeParse(host).success || /^[\w.-]*$/.test(host), {
    error: "give only the host's name or IP address",
  }),
  port: z.number(PORT_ERROR).int(PORT_ERROR).min(1, PORT_ERROR).max(65_535, PORT_ERROR).default(5432),
  database: requiredText("a database").regex(/^[^/?#@]*$/, {
    error: "the driver can't take a name with any of / ? # @",
  }),
  user: requiredText("a user"),
  /** `encrypt` accepts any certificate; `verify` checks it and the host's name. */
  tls: z.enum(["off", "encrypt", "verify"]).default("off"),
});
export type PostgresAddress = z.infer<typeof postgresAddressSchema> & { kind: "postgres" };

const postgresLoginSchema = postgresAddressSchema.extend({
  kind: z.literal("postgres").optional(),
  /** Empty for none. If it is left out, the saved one is used, unless the host, port or TLS has changed. */
  password: z
    .string()
    .max(10_000, { error: "it may have at most 10,000 characters" })
    .regex(/^[^\0\p{Cs}]*$/u, { error: "it has a character that can't be sent" })
    .optional(),
});

const brokerLoginSchema = z
  .object({
    kind: z.enum(["kafka", "jetstream", "mqtt"]),
    /** With the login, and no topic. If it is left out, the saved one is used. */
    url: z.string().trim().max(10_000).optional(),
  })
  .superRefine(({ kind, url }, context) => {
    const message = brokerUrlSchema(kind, "connection").optional().safeParse(url).error?.issues[0].message;
    if (message !== undefined) context.addIssue({ code: "custom", path: ["url"], message });
  });

const webhookLoginSchema = z.object({
  kind: z.literal("webhook"),
  /** If it is left out, the saved one is used, and so are the saved headers unless others are given. */
  url: webhookSinkSchema.shape.url.optional(),
  headers: webhookSinkSchema.shape.headers,
});

export const loginSchema = z.discriminatedUnion("kind", [postgresLoginSchema, brokerLoginSchema, webhookLoginSchema]);
export type Login = z.infer<typeof loginSchema>;
export type PostgresLogin = z.infer<typeof postgresLoginSchema>;
export type UrlLogin = Exclude<Login, PostgresLogin>;

/** What may be shown of a broker's or webhook's URL. A webhook's path is left out, since it is often the secret. */
export interface UrlAddress {
  kind: UrlLogin["kind"];
  label: string;
}

export const connectionSchema = loginSchema.and(z.object({ name: requiredText("a name") }));
export type ConnectionDraft = z.infer<typeof connectionSchema>;
