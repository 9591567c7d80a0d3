import type { Connection } from "millrace/router";

export const KIND_LABELS: Record<Connection["kind"], string> = {
  postgres: "PostgreSQL",
  kafka: "Kafka",
  jetstream: "NATS JetStream",
  mqtt: "MQTT",
  webhook: "Webhook",
};

export const TOPIC_LABELS = { kafka: "Topic", jetstream: "Subject", mqtt: "Topic filter" };

export function addressOf(connection: Connection): string {
  if (connection.kind !== "postgres") return connection.label;
  const { user, host, port, database } = connection;
  return `${user}@${host.includes(":") ? `[${host}]` : host}:${port}/${database}`;
}

/** For a list of choices. */
export function connectionLabel(connection: Connection): string {
  return `${KIND_LABELS[connection.kind]}: ${connection.name} (${addressOf(connection)})`;
}
