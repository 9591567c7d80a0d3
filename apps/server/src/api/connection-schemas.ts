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
export const connectionAddressSchema = z.object({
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
export type ConnectionAddress = z.infer<typeof connectionAddressSchema>;

export const loginSchema = connectionAddressSchema.extend({
  /** Empty for none. If it is left out, the saved one is used, unless the host, port or TLS has changed. */
  password: z
    .string()
    .max(10_000, { error: "it may have at most 10,000 characters" })
    .regex(/^[^\0\p{Cs}]*$/u, { error: "it has a character that can't be sent" })
    .optional(),
});
export type Login = z.infer<typeof loginSchema>;

export const connectionSchema = loginSchema.extend({ name: requiredText("a name") });
export type ConnectionDraft = z.infer<typeof connectionSchema>;
