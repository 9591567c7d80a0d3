import type { ConnectionDraft, Login } from "../../api/connection-schemas.ts";
import type { ConnectionService } from "../../api/services.ts";
import type { Connection, ConnectionTest } from "../../api/types.ts";
import { conflict } from "../refusal.ts";
import { connectionIdsOf } from "../runs/bindings.ts";
import type { Runs } from "../runs/runs.ts";
import type { Workspace } from "../workspace.ts";
import { credentialsOf, withoutSecret, type Credentials } from "./connection-secrets.ts";
import { testCredentials } from "./connection-test.ts";

export class Connections implements ConnectionService {
  constructor(
    private readonly workspace: Workspace,
    private readonly runs: Runs,
  ) {}

  list(): Connection[] {
    return this.workspace.connections.list().map(withoutSecret);
  }

  create(draft: ConnectionDraft): Connection {
    return this.save(undefined, draft);
  }

  update(id: number, draft: ConnectionDraft): Connection {
    return this.save(id, draft);
  }

  test(id: number | undefined, login: Login): Promise<ConnectionTest> {
    return testCredentials(this.complete(id, login));
  }

  delete(id: number): void {
    this.workspace.connections.get(id);
    if (this.runs.liveSetups().some((setup) => connectionIdsOf(setup).includes(id))) {
      conflict("A run is using this connection, and could not restart without it. Stop that run first");
    }
    this.workspace.connections.delete(id);
    this.workspace.feed.publish({ kind: "connections" });
  }

  private save(id: number | undefined, { name, ...login }: ConnectionDraft): Connection {
    const saved = this.workspace.connections.save(id ?? null, { name, ...this.complete(id, login) });
    this.workspace.feed.publish({ kind: "connections" });
    return withoutSecret(saved);
  }

  private complete(id: number | undefined, login: Login): Credentials {
    return credentialsOf(login, id === undefined ? undefined : this.workspace.connections.get(id));
  }
}
