// Checks for the snippets that are neither jobs nor commands. A fence names one with `check=NAME`.
import { text as readText } from "node:stream/consumers";
import { parse as parseToml } from "smol-toml";
import { expect } from "vitest";
import { parse as parseYaml } from "yaml";
import { runSetupSchema } from "../../dist/api/setup-schemas.js";
import { launch, eventually } from "../harness.ts";
import { mockServer } from "./job-snippets.ts";
import type { Page } from "./pages.ts";
import { ADDRESS_IN_MANUAL, type Project } from "./project.ts";
import { exchangesOf, expectShown, runTranscript } from "./shell-snippets.ts";

export const NAMED_CHECKS: Record<string, (text: string, project: Project, page: Page) => unknown> = {
  async startsServer(text, project) {
    const [{ command, shown }] = exchangesOf(text);
    expect(command).toBe("npx millrace serve");
    expectShown((await project.serve()).printed.stdout, project.localize(shown));
  },

  /** After these commands, the tutorial asks Why? in the browser. */
  async explainsLastAbort(text, project) {
    await runTranscript(text, project);
    const { data } = project.server.api;
    const [{ id, ts, batch }] = await eventually(async () => {
      const { aborts } = await data.aborts.query({ runId: 1 });
      expect(aborts).toHaveLength(1);
      return aborts;
    });
    expect(await data.why.query({ runId: 1, about: { id, ts, batch } })).toMatchObject({
      rows: [{ table: "stock", writes: [{ after: '{"units":4}' }] }],
    });
  },

  runSetup(text) {
    // Parsing drops what the server doesn't know.
    expect(runSetupSchema.parse(JSON.parse(text))).toMatchObject(JSON.parse(text));
  },

  async lineProtocol(text, project) {
    project.write("points.txt", `${text}\n`);
    project.write(
      "points.cql",
      `CREATE STREAM weather (city TEXT, temp DOUBLE, count INT, ok BOOLEAN, note TEXT);
      Select * From weather;`,
    );
    const printed = await project.run("millrace run points.cql --input weather=points.txt 2> summary.txt");
    expect(JSON.parse(printed).row).toMatchObject({
      city: "San Jose",
      temp: 21.5,
      count: 3,
      ok: true,
      note: 'a "dry" day',
    });
  },

  async webhookBody(text, project) {
    const { id, ...shown } = JSON.parse(text);
    const bodies = [];
    const url = await mockServer(async (request, response) => {
      bodies.push(JSON.parse(await readText(request)));
      response.end();
    });
    project.write("cards.cql", "CREATE STREAM S (card TEXT) TIMESTAMP BY ts; CREATE QUERY alerts AS Select * From S;");
    project.write("cards.jsonl", JSON.stringify({ ts: shown.ts, ...shown.row }));
    await project.run(`millrace run cards.cql --input S=cards.jsonl --sink alerts=${url}`);
    const idForm = expect.stringMatching(/^[^:]+:alerts:\d+$/);
    expect([id, bodies]).toEqual([idForm, [{ id: idForm, ...shown }]]);
  },

  /** Writes as Telegraf would under this configuration. */
  async telegrafConfig(text, project) {
    const filled = project.localize(text).replace(/\$\{(\w+)\}/g, (_, name) => project.env[name]);
    const [{ urls, token, bucket }] = parseToml(filled).outputs.influxdb_v2;
    expect(urls).toEqual([project.server.url.origin]);
    const response = await fetch(`${urls[0]}/api/v2/write?bucket=${bucket}`, {
      method: "POST",
      headers: { authorization: `Token ${token}` },
      body: "readings,sensor=s2,site=east temperature=20,humidity=41",
    });
    expect(response.status).toBe(204);
  },

  /** Scrapes as Prometheus would under this configuration. */
  async scrapeConfig(text, project) {
    const token = "a-token-for-the-scraper";
    const { url } = await project.serve({ MILLRACE_METRICS_TOKEN: token });
    const [config] = parseYaml(project.localize(text)).scrape_configs;
    expect(config).toMatchObject({
      static_configs: [{ targets: [url.host] }],
      authorization: { credentials_file: expect.any(String) },
    });
    const authorization = `${config.authorization.type ?? "Bearer"} ${token}`;
    const response = await fetch(url.origin + (config.metrics_path ?? "/metrics"), { headers: { authorization } });
    expect(await response.text()).toContain("millrace_build_info");
  },

  /** nginx itself is not run: its location must be the path that the server of the page's own command offers. */
  async proxyConfig(text, project, page) {
    const [, location, upstream] = /^location (\S+) \{\n +proxy_pass (\S+);\n(?: +(?:#.*|\w+ .+;)\n)+\}$/.exec(text);
    expect(upstream).toBe(`http://${ADDRESS_IN_MANUAL}`);
    const [, publicUrl] = /millrace serve .*--public-url (\S+)/.exec(page.markdown);
    const { printed } = launch(
      ["serve", "--port", "0", "--data-dir", "proxied", "--public-url", publicUrl],
      project.dir,
    );
    await eventually(() => expect(printed.stdout).toContain("token="));
    const url = new URL(/https:\S+/.exec(printed.stdout)[0]);
    expect(url.pathname).toBe(location);
  },
};
