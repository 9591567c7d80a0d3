// The entry point of a process that keeps every core busy until its parent lets go of it.
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";

process.on("disconnect", () => process.exit(0));

const spinners = Array.from({ length: availableParallelism() }, () => new Worker("for (;;);", { eval: true }));
await Promise.all(spinners.map((spinner) => once(spinner, "online")));
process.send?.("busy");
