import type { Diagnostic } from "@millrace/shared";
import type { BuildFailure, BuildOptions, Message, Metafile } from "esbuild";
import { JobError } from "../errors.ts";

export interface Bundle {
  readonly code: string;
  readonly sourceMap: string;
  /** The files that went into it, by their path from the working directory. */
  readonly inputs: Metafile["inputs"];
}

/** Makes one CommonJS module, in memory. Throws a JobError. */
export async function bundle(options: BuildOptions): Promise<Bundle> {
  const { build } = await import("esbuild");
  try {
    const { outputFiles, metafile } = await build({
      external: ["millrace"],
      ...options,
      bundle: true,
      platform: "node",
      format: "cjs",
      target: "node20",
      // A tsconfig.json that happens to lie above the job must not change what it means.
      tsconfigRaw: {},
      absWorkingDir: process.cwd(),
      outfile: "job.js",
      metafile: true,
      write: false,
      logLevel: "silent",
    });
    const text = (suffix: string): string => outputFiles.find((file) => file.path.endsWith(suffix))?.text ?? "";
    return { code: text(".js"), sourceMap: text(".map"), inputs: metafile.inputs };
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    throw errors ? new JobError(errors.map(toDiagnostic)) : error;
  }
}

function toDiagnostic({ text, location }: Message): Diagnostic {
  if (location === null) return { message: text, location };
  // esbuild counts columns in bytes, from 0.
  const column = Buffer.from(location.lineText).subarray(0, location.column).toString().length + 1;
  return { message: text, location: { file: location.file, line: location.line, column } };
}
