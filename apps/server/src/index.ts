export * from "@millrace/engine/api";
