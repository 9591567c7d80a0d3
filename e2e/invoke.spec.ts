import type { Locator } from "@playwright/test";
import { ThrowawayPostgres } from "../apps/server/src/bench/invocation/throwaway-postgres.ts";
import { expect, expectAccessible, figure, openRunDialog, panel, runStatus, test } from "./support/fixtures.ts";

function fact(region: Locator, label: string): Locator {
  return region.locator("dt", { hasText: label }).locator("+ dd");
}

test("a job calls PostgreSQL through a saved connection, and the monitor follows its scheme and an outage", async ({
  page,
  faults,
}) => {
  const postgres = await ThrowawayPostgres.create();
  try {
    const created = await page.request.post("/trpc/jobs.create", { data: { example: "enrich" } });
    await page.goto(`/jobs/${(await created.json()).result.data.id}/runs`);
    const dialog = (await openRunDialog(page)).filter({ hasText: "Run enrich" });
    await expect(dialog.getByLabel("Simulated round trip")).toBeVisible();
    await expect(dialog.getByLabel(/Strategy|Operator scheduler/)).toHaveCount(0);

    await dialog.getByRole("button", { name: "New connection" }).click();
    const form = page.getByRole("dialog", { name: "New PostgreSQL connection" });
    await form.getByLabel("Name").fill("<i>shop</i>");
    await form.getByLabel("Host").evaluate((field, url) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", url);
      field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, postgres.url());
    await form.getByRole("button", { name: "Test" }).click();
    await expect(form.getByRole("status")).toContainText("Connected to PostgreSQL");
    await form.getByRole("button", { name: "Save" }).click();
    await expect(dialog.getByLabel("Simulated round trip")).toHaveCount(0);

    await dialog.getByLabel("Events", { exact: true }).fill("1000000");
    await dialog.getByLabel("Events a second").fill("100");
    await dialog.getByLabel("Retries").fill("0");
    await dialog.getByLabel("Scheme").selectOption("stsi");
    await expect(dialog.getByLabel("Most calls in flight")).toHaveCount(0);
    await dialog.getByRole("button", { name: "Start run" }).click();

    const invoke = panel(page, "Invoke lookup");
    await expect(invoke).toContainText(/calls PostgreSQL.*Breaker closed.*stsi/);
    await expect(fact(invoke, "Arrival interval i")).toHaveText("10 ms");
    await expect(fact(invoke, "Model, one at a time")).toHaveText(/\d/);
    await expect(panel(page, "Call latency").getByRole("img")).toHaveAccessibleName(/p99: last \d/);
    await expect(panel(page, "Set-up")).toContainText("<i>shop</i> (PostgreSQL)");
    await expect(page.getByText(/Committed|Time breakdown/)).toHaveCount(0);

    await page.getByRole("button", { name: "Change settings" }).click();
    await page.getByRole("combobox", { name: "Scheme" }).selectOption("opatsi");
    await page.getByRole("button", { name: "Apply" }).click();
    await postgres.stop("crash");
    await expect(invoke).toContainText(/Breaker (half-)?open/);
    await page.getByRole("button", { name: "Stop", exact: true }).click();
    await expect(runStatus(page)).toHaveText("Stopped");

    await page.reload();
    await expect(figure(page, "Failed calls")).toHaveText(/^[1-9]/);
    await expect(
      page.getByRole("list", { name: "Scheme over time" }).getByRole("listitem").last(),
    ).toHaveAccessibleName(/^opatsi/);
    await expectAccessible(page);

    await page.goto("/connections");
    await page.getByRole("button", { name: "Edit <i>shop</i>" }).click();
    await expect(page.getByLabel("Password", { exact: true })).toHaveValue("");
    await page.getByLabel("Host").fill("localhost");
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByRole("alert")).toContainText("Type the password again");
    expect(faults.splice(0)).toEqual([expect.stringContaining("400")]);
    await page.getByRole("button", { name: "Cancel" }).click();
    await page.getByRole("button", { name: "Delete <i>shop</i>" }).click();
    await page.getByRole("button", { name: "Delete", exact: true }).click();
    await expect(page.getByText("No connections yet")).toBeVisible();
  } finally {
    await postgres.remove();
  }
});
