import react from "@vitejs/plugin-react";
import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  resolve: { conditions: ["millrace-source", ...defaultClientConditions] },
  worker: { format: "es" },
  // Monaco is one large chunk, which only the editor's route loads.
  build: { chunkSizeWarningLimit: 5000, reportCompressedSize: false },
});
