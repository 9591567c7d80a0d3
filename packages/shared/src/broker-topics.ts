import { z } from "zod";
import { parseBrokerUrl, type BrokerKind } from "./broker-url.ts";

/** Stands for a partition's number in a subject, and in an instance's sinks. */
export const PARTITION_PLACEHOLDER = "{partition}";

export function withPartition(text: string, partition: number | "*"): string {
  return text.replaceAll(PARTITION_PLACEHOLDER, `${partition}`);
}

type Rule = readonly [form: RegExp, problem: string];

const KAFKA_TOPIC: Rule = [/^[\w.-]{1,249}$/, "a topic's name is up to 249 letters, digits, dots, dashes and _"];
const RULES = {
  kafka: { form: "kafka://HOST:PORT/TOPIC", source: KAFKA_TOPIC, sink: KAFKA_TOPIC },
  jetstream: {
    form: "nats://HOST:PORT/SUBJECT",
    source: [
      /^(([^\s.*>]+|\*)\.)*([^\s.*>]+|\*|>)$/,
      "a subject is words between dots, with * for any one word and a last > for the rest",
    ],
    sink: [/^([^\s.*>]+\.)*[^\s.*>]+$/, "a subject to publish on is words between dots, with no * or >"],
  },
  mqtt: {
    form: "mqtt://HOST:PORT/FILTER",
    source: [
      /^(([^/+#]*|\+)\/)*([^/+#]*|\+|#)$/,
      "a filter is levels between slashes, with + for any one level and a last # for the rest",
    ],
    sink: [/^[^+#]+$/, "a topic to publish on has no + or #"],
  },
} satisfies Record<BrokerKind, { form: string; source: Rule; sink: Rule }>;

/** A broker's URL. That of a source or sink has a topic too; that of a connection needs none. */
export function brokerUrlSchema(kind: BrokerKind, use: "source" | "sink" | "connection"): z.ZodString {
  const wrongForm = `the URL must be ${RULES[kind].form}`;
  const problemOf = (url: string): string | null => {
    try {
      const { kind: found, topic } = parseBrokerUrl(url);
      if (found !== kind) return wrongForm;
      if (use === "connection") return null;
      const [form, problem] = RULES[kind][use];
      return topic === "" ? wrongForm : form.test(topic) ? null : problem;
    } catch (error) {
      return (error as Error).message;
    }
  };
  return z.string({ error: wrongForm }).superRefine((url, context) => {
    const message = problemOf(url);
    if (message !== null) context.addIssue({ code: "custom", message });
  });
}
