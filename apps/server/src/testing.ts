export * from "@millrace/engine/testing";
