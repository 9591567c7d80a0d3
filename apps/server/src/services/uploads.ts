import { inferSchema } from "@millrace/engine";
import type { InferredSchema, SchemaCorrections } from "@millrace/shared";
import type { ReadOptions } from "../api/binding-schemas.ts";
import type { UploadService } from "../api/services.ts";
import type { Upload } from "../api/types.ts";
import { notFound } from "../catalog/not-found.ts";
import { conflict, refuse } from "./refusal.ts";
import { uploadIdsOf } from "./runs/bindings.ts";
import type { Runs } from "./runs/runs.ts";
import type { Workspace } from "./workspace.ts";

export class Uploads implements UploadService {
  constructor(
    private readonly workspace: Workspace,
    private readonly runs: Runs,
  ) {}

  list(): Upload[] {
    return this.workspace.uploads.list();
  }

  infer(id: string, options?: ReadOptions, corrections?: SchemaCorrections): Promise<InferredSchema> {
    const { uploads } = this.workspace;
    const { name } = uploads.find(id) ?? notFound("such upload");
    return inferSchema(uploads.pathOf(id), { label: name, options, corrections }).catch(refuse);
  }

  delete(id: string): Promise<void> {
    if (this.runs.liveSetups().some((setup) => uploadIdsOf(setup).includes(id))) conflict("A run is reading this file");
    return this.workspace.uploads.delete(id);
  }
}
