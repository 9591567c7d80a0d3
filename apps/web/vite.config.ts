import react from "@vitejs/plugin-react";
import { defaultClientConditions, defineConfig } from "vite";
import { apiReference } from "./api-reference.ts";
import { gzipAssets } from "./gzip-assets.ts";

export default defineConfig({
  // One build serves under any path.
  base: "./",
  plugins: [react(), apiReference(), gzipAssets()],
  resolve: { conditions: ["millrace-source", ...defaultClientConditions] },
  worker: { format: "es" },
  // Monaco is one large chunk, which only the editor's route loads.
  build: { chunkSizeWarningLimit: 5000, reportCompressedSize: false },
});
