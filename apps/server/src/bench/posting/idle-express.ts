// The entry point of the baseline's process: an Express route that does nothing, and doesn't even parse the body.
import express from "express";
import type { AddressInfo } from "node:net";

process.on("disconnect", () => process.exit());
const server = express()
  .post("/jobs/:job/streams/:stream", (_request, response) => void response.end())
  .listen(0, "127.0.0.1", () => process.send?.((server.address() as AddressInfo).port));
