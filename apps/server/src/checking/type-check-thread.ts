import { parentPort } from "node:worker_threads";
import { typeCheck } from "./type-check.ts";

parentPort?.on("message", ({ fileName, source }: { fileName: string; source: string }) => {
  parentPort?.postMessage(typeCheck(fileName, source).diagnostics);
});
