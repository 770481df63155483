import { agentsFor } from "./support/agents";
import { expectUsableEverywhere } from "./support/checks";
import { expect, test } from "./support/test";

test("a bad release is called worse, with its cause and what it cost", async ({ page, server }) => {
  const { chat, brokenChat, settle, environment } = agentsFor(server);
  await page.goto(`/releases?environment=${environment}`);
  await expect(page.getByText(/^No releases/)).toBeVisible();

  const model = "claude-fable-7-7";
  for (let index = 0; index < 30; index++) await chat({}, { model }).turns(2);
  for (let index = 0; index < 10; index++) await brokenChat({ release: "1.1" }, { model });
  await settle(10);
  await page.reload();
  const newest = page.getByRole("listitem").filter({ hasText: "10 of 10" }).first();
  await expect(newest).toContainText(/1\.1.*Worse/);
  await expect(newest).not.toContainText("$");
  await expectUsableEverywhere(page);

  await page.goto("/settings");
  await page.getByRole("button", { name: `Set the price of ${model}` }).click();
  for (const field of await page.getByRole("dialog").getByRole("spinbutton").all()) await field.fill("1000");
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("Saved");
  await page.goBack();
  await expect(newest).toContainText("$");

  await newest.getByRole("link", { name: "10 conversations" }).click();
  await expect(page.getByText("Begun on this release, at any time")).toBeVisible();
  await expect(page.getByRole("table", { name: "Conversations" }).locator("tbody tr")).toHaveCount(10);
  await page.goBack();
  await newest.getByRole("link", { name: /System prompt changed/ }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("System prompt changed");
});

test("a release that was worse in staging is flagged when it reaches production", async ({ page, server }) => {
  const service = "shipped-anyway";
  const staging = agentsFor(server, { environment: "staging-eu" });
  for (let index = 0; index < 10; index++) await staging.brokenChat({ service, release: "2.0" });
  await staging.flush();
  const { chat, settle, environment } = agentsFor(server);
  await (await chat({ service, release: "2.0" }).turns(2)).redate();
  await settle(1);

  await page.goto(`/releases?environment=${environment}`);
  await expect(page.getByText(`2.0 was worse in staging-eu, and has reached ${environment}.`)).toBeVisible();
});

test("a release far down the page is judged when it is scrolled to", async ({ page, server }) => {
  const { chat, flush, environment } = agentsFor(server);
  for (const service of ["a", "b", "c", "d"]) {
    for (const release of ["1", "2", "3"]) await chat({ service: `far-${service}`, release }).turns(1);
  }
  await flush();
  await page.goto(`/releases?environment=${environment}`);
  const rows = page.getByRole("list", { name: /^Releases of/ }).getByRole("listitem");
  await expect(rows).toHaveCount(12);
  await expect(rows.first()).toContainText("Undecided");
  await expect(rows.last()).not.toContainText("Undecided");
  await rows.last().scrollIntoViewIfNeeded();
  await expect(rows.last()).toContainText("Undecided");
});
