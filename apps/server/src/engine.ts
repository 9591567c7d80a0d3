export * from "@millrace/engine/embedding";
