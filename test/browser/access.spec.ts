import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "@playwright/test";
import { firstSteps } from "../support/first-steps";
import { PASSWORD, signedInPerson } from "../support/people";
import { startServer } from "../support/server";
import { expectAccessible, expectUsableEverywhere } from "./support/checks";
import { send } from "./support/send";
import { expect, test } from "./support/test";

const click = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).last().click();
const signedInAs = (page: Page, name: string) => page.getByRole("button", { name: `Signed in as ${name}` });

async function fill(page: Page, values: Record<string, string>) {
  for (const [label, value] of Object.entries(values)) await page.getByLabel(label, { exact: true }).fill(value);
}

async function secretInDialog(page: Page) {
  const secret = await page.getByRole("dialog").locator("pre").innerText();
  await click(page, "Close");
  return secret;
}

test("the printed link creates the first admin, once", async ({ page }) => {
  const server = await startServer();
  try {
    const link = /http\S+token=\w+/.exec(await firstSteps(server))?.[0] ?? "";
    await page.goto(link);
    await expectUsableEverywhere(page);
    await fill(page, { Name: "On call", Email: "first@example.com", Password: PASSWORD });
    await click(page, "Save and sign in");
    await expect(signedInAs(page, "On call")).toBeVisible();
    await page.goto(link);
    await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  } finally {
    await server.stop();
  }
});

for (const host of ["127.0.0.1", "localhost"]) {
  test(`signing in on ${host} leads back to the page asked for`, async ({ page, server }) => {
    const { email } = await signedInPerson(server, "viewer");
    const target = `${server.url.replace("127.0.0.1", host)}/health?refusals.sort=reason`;
    await page.context().clearCookies();
    await page.goto(target);
    await fill(page, { Email: email, Password: "a wrong one" });
    await click(page, "Sign in");
    await expect(page.getByText("Wrong email or password.")).toBeVisible();
    await expectUsableEverywhere(page);
    await fill(page, { Password: PASSWORD });
    await click(page, "Sign in");
    await expect(page).toHaveURL(target);

    await signedInAs(page, "Test viewer").click();
    await click(page, "Sign out");
    await expect(page).toHaveURL(/\/sign-in$/);
    await page.goto(target);
    await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  });
}

test("a key is made, used and revoked", async ({ page, server }) => {
  await page.goto("/settings");
  await click(page, "New key");
  await fill(page, { Name: "<b>staging</b> agent", Environment: "staging" });
  await expectAccessible(page);
  await click(page, "Create key");
  await expect(page.getByRole("button", { name: "Copy key" })).toBeFocused();
  const headers = { authorization: `Bearer ${await secretInDialog(page)}` };
  expect((await server.api("/api/v1/events", { headers, json: [] })).status).toBe(200);

  await page.reload();
  const row = page.getByRole("row", { name: "<b>staging</b> agent" });
  await expect(row).toContainText("ingeststaging");
  await expect(row).not.toContainText("Never");
  await page.setViewportSize({ width: 390, height: 844 });
  await row.getByRole("cell").first().scrollIntoViewIfNeeded();
  await expect(row.getByRole("button", { name: "Revoke" })).toBeInViewport({ ratio: 1 });
  await page.setViewportSize({ width: 1280, height: 720 });
  await click(page, "Revoke <b>staging</b> agent");
  await click(page, "Revoke");
  await expect(row).toContainText("Revoked");
  await expect(page.getByRole("region", { name: "Keys" })).toBeFocused();
  expect((await server.api("/api/v1/events", { headers, json: [] })).status).toBe(401);
  await expectUsableEverywhere(page);
});

test("someone is invited, changes their password, is promoted and is removed", async ({ page, browser }) => {
  const email = "a-guest@example.com";
  await page.goto("/settings");
  await click(page, "Invite");
  await fill(page, { Email: email });
  await click(page, "Create link");

  const guest = await browser.newPage();
  await guest.goto(await secretInDialog(page));
  await fill(guest, { Name: "Guest", Password: PASSWORD });
  await click(guest, "Save and sign in");
  await guest.getByRole("link", { name: "Settings" }).click();
  await expect(guest.getByText("You are a viewer.")).toBeVisible();
  await expect(guest.getByRole("heading", { name: "Keys" })).toHaveCount(0);
  await fill(guest, { "Current password": PASSWORD, "New password": "another long password" });
  await click(guest, "Change password");
  await expect(guest.getByText("Your password is changed.")).toBeVisible();

  await page.reload();
  await page.getByLabel(`Role of ${email}`).press("a");
  await guest.reload();
  await expect(guest.getByText("You are a viewer.")).toBeVisible();
  await Promise.all([page.waitForResponse(/people\/./), click(page, `Save ${email} as admin`)]);
  await guest.reload();
  await expect(guest.getByRole("heading", { name: "Keys" })).toBeVisible();

  await click(page, `Remove ${email}`);
  await click(page, "Remove");
  await expect(page.getByText(email)).toHaveCount(0);
  await guest.getByRole("link", { name: "Health" }).click();
  await expect(guest.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await guest.close();
});

test("an account is erased only when its label is typed twice", async ({ page, server }) => {
  await send(server, [{}, {}], { account: "leaving", environment: "erasure" });
  await page.goto("/settings");
  await fill(page, { "Account label": "leaving", "The same label again": "staying" });
  await click(page, "Erase for good");
  await expect(page.getByText("Nothing was erased.")).toBeVisible();
  await fill(page, { "The same label again": "leaving" });
  await click(page, "Erase for good");
  await expect(page.getByText("Erased 2 calls of leaving.")).toBeVisible();
});

test("a form on another port cannot use the admin's cookie", async ({ page, server }) => {
  const form = `<form method="post" action="${server.url}/api/v1/keys"><button>Send</button></form>`;
  const neighbour = createServer((_, response) => response.setHeader("content-type", "text/html").end(form));
  await once(neighbour.listen(0, "127.0.0.1"), "listening");
  await page.goto(`http://127.0.0.1:${(neighbour.address() as AddressInfo).port}`);
  const [response] = await Promise.all([page.waitForResponse(/api\/v1\/keys/), click(page, "Send")]);
  neighbour.close().closeAllConnections();
  expect(await response.request().headerValue("cookie")).toContain("bindwatch.session_token");
  expect((await response.json()).error.code).toBe("cross_origin");
});
