import { cellsOf, downloadedText, expectUsableEverywhere } from "./support/checks";
import { expect, test } from "./support/test";

test("the audit log is filtered, paged and downloaded", async ({ page, server }) => {
  const json = { name: "<b>audited</b>", kind: "threshold", above: 0.5, paused: true };
  const { id } = await (await server.api("/api/v1/alert-rules", { json })).json();
  for (let minutes = 1; minutes <= 100; minutes++) {
    await server.api(`/api/v1/alert-rules/${id}`, { method: "PATCH", json: { for_minutes: minutes } });
  }
  await page.request.delete(`/api/v1/alert-rules/${id}`, { failOnStatusCode: true });

  await page.goto("/settings");
  await page.getByRole("link", { name: "Audit log" }).click();
  const table = page.getByRole("table", { name: "Audit log" });
  const entries = async () => (await cellsOf(table)).map((cells) => cells.slice(2, 4).join(": "));
  const filter = () => page.getByRole("button", { name: "Filter", exact: true }).click();
  await page.getByLabel("Target").fill("AUDITED");
  await page.getByLabel("Last day").fill(new Date().toISOString().slice(0, 10));
  await filter();
  await expect(page).toHaveURL(/target=AUDITED/);
  await expect(table).toContainText("for_minutes: 99 → 100");
  const csv = await downloadedText(page.getByRole("link", { name: /as CSV/ }));
  expect(csv.match(/,rule <b>audited<\/b>,/g)).toHaveLength(102);

  await page.getByRole("button", { name: "Older" }).click();
  await expect.poll(entries).toEqual(["Change a rule: rule <b>audited</b>", "Create a rule: rule <b>audited</b>"]);
  await expectUsableEverywhere(page);
  await page.getByLabel("Who").fill("@example.com");
  await filter();
  await expect.poll(entries).toEqual(["Delete a rule: rule <b>audited</b>"]);
  await page.getByLabel("Action").selectOption("Sign in");
  await filter();
  await expect(page.getByText("No entry matches")).toBeVisible();
  await page.goBack();
  await expect(page.getByLabel("Action")).toHaveValue("");
  await expect.poll(entries).toHaveLength(1);
});

test("a table saved in the browser is logged as an export", async ({ page, server }) => {
  await server.api("/api/v1/keys", { json: { name: "listed", scope: "read" } });
  await page.goto("/settings");
  const csv = await downloadedText(page.getByRole("button", { name: "Download Keys as CSV" }));
  const logged = async () => (await (await server.api("/api/v1/audit?target=table+Keys")).json()).rows[0]?.details;
  await expect.poll(logged).toBe(`rows: ${csv.trim().split("\r\n").length - 1}\npage: "/settings"`);
});
