import type { Page } from "@playwright/test";
import { signInAs } from "./sign-in";
import { expectLoaded, expectUsableEverywhere } from "./support/checks";
import { send } from "./support/send";
import { expect, test } from "./support/test";

const PAGES = [
  "/",
  "/causes",
  "/swallowed",
  "/conversations",
  "/calls",
  "/releases",
  "/readiness",
  "/alerts",
  "/alerts/channels",
  "/health",
  "/setup",
];

/** Earlier tests may have added more people than one page of the table shows. */
async function openLimitOf(page: Page, email: string) {
  await page.goto("/settings");
  await page.getByRole("table", { name: "people" }).waitFor();
  const search = page.getByRole("searchbox", { name: "Search people" });
  if (await search.isVisible()) await search.fill(email);
  await page.getByRole("button", { name: `Limit ${email}` }).click();
}

test("an admin limits a person, whose every page then works and names nothing else", async ({
  page,
  server,
  browser,
}) => {
  test.slow();
  const environment = "limited";
  const labels = (name: string) => ({
    service: `${name}-agent`,
    account: `${name}-customer`,
    release: name,
    conversation: name,
  });
  await send(server, [labels("mine"), labels("theirs")], { environment, time: Date.now() - 120_000 });
  const member = await browser.newPage({ baseURL: server.url });
  const { email } = await signInAs(member, server, "responder");

  await openLimitOf(page, email);
  await page.getByLabel("Only these services").fill("mine-agent\n with, a comma \n");
  await expect(page.getByRole("dialog")).toContainText('No call of the last 7 days has the service "with, a comma".');
  await page.getByRole("button", { name: "Save limit" }).click();
  await expect(page.getByText("It holds from their next request.")).toBeVisible();
  await page.getByRole("button", { name: "Close", exact: true }).last().click();
  await expect(page.getByRole("row", { name: email })).toContainText("services mine-agent, with, a comma");
  await expectUsableEverywhere(page);

  const failed: string[] = [];
  member.on("response", (response) => response.status() >= 400 && failed.push(response.url()));
  member.on("pageerror", ({ message }) => failed.push(message));
  for (const path of PAGES) {
    await member.goto(`${path}?environment=${environment}`);
    await expect(member.getByText("You see only: services mine-agent")).toBeVisible();
    await expectLoaded(member);
    if (path === "/calls") await expect(member.getByRole("table")).toContainText("mine-customer");
    expect(await member.content(), path).not.toContain("theirs-");
  }
  expect(failed).toEqual([]);
  await member.close();
});

test("a person who is limited to accounts is told why there are no releases", async ({ page, server, browser }) => {
  const member = await browser.newPage({ baseURL: server.url });
  const { email } = await signInAs(member, server, "responder");
  await openLimitOf(page, email);
  await page.getByLabel("Only these accounts").fill("acme");
  await page.getByRole("button", { name: "Save limit" }).click();
  await expect(page.getByText("It holds from their next request.")).toBeVisible();
  await member.goto("/releases");
  await expect(member.getByText("Releases are judged on whole services")).toBeVisible();
  await member.close();
});

test("a key and a channel take a limit from their forms", async ({ page, server }) => {
  const dialog = page.getByRole("dialog");
  await page.goto("/settings");
  await page.getByRole("button", { name: "New key" }).click();
  await dialog.getByLabel("Name").fill("Support tool");
  await dialog.getByLabel("Scope").selectOption("read");
  await dialog.getByLabel("Only these accounts").fill("acme");
  await dialog.getByRole("button", { name: "Create key" }).click();
  await expect(dialog.locator("pre")).toBeVisible();
  await page.reload();
  await expect(page.getByRole("row", { name: "Support tool" })).toContainText("account acme");

  const json = {
    name: "Team hook",
    type: "slack",
    url: "https://hooks.example/a",
    paused: true,
    services: ["billing"],
  };
  const { id } = await (await server.api("/api/v1/channels", { json })).json();
  await page.goto("/alerts/channels");
  await page.getByRole("button", { name: "Edit Team hook" }).click();
  await dialog.getByLabel("Only these services").fill("");
  await dialog.getByLabel("Only these accounts").fill("acme");
  await dialog.getByRole("button", { name: "Save channel" }).click();
  await expect(dialog).toContainText("Saved.");
  await page.reload();
  await expect(
    page.getByRole("row", { name: "Team hook" }).getByRole("cell", { name: "account acme", exact: true }),
  ).toBeVisible();
  await server.api(`/api/v1/channels/${id}`, { method: "DELETE" });
});
