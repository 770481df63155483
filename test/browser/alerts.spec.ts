import { startReceiver } from "../alerts/receivers";
import { startServer } from "../support/server";
import { signInAs } from "./sign-in";
import { expectAccessible, expectUsableEverywhere } from "./support/checks";
import { send } from "./support/send";
import { test as base, expect } from "./support/test";

// Channels and rules reach across environments, so these tests have a server of their own.
const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const server = await startServer({ env: { BINDWATCH_WEBHOOK_ALLOW: "127.0.0.1" } });
      await use(server);
      await server.stop();
    },
    { scope: "worker", timeout: 600_000 },
  ],
});

const DROP = { type: "thinking_dropped", reason: "prefix_binding_mismatch" };
const EVALUATED = { timeout: 60_000 };

test("a chart becomes a rule, which is backtested, fires, is silenced, edited and deleted", async ({
  page,
  server,
}) => {
  const shared = { environment: "production", service: "support-agent", account: "<b>acme</b>" };
  await send(
    server,
    Array.from({ length: 400 }, (_, index) => ({
      time: Date.now() - (index + 10) * 60_000,
      input_transformations: [],
    })),
    shared,
  );
  await send(
    server,
    Array.from({ length: 30 }, (_, conversation) => ({ conversation, input_transformations: [DROP] })),
    shared,
  );

  await page.goto("/?service=support-agent");
  await page.getByRole("link", { name: "Alert on this" }).first().click();
  await expect(page.getByRole("button", { name: "Remove filter Service support-agent" })).toBeVisible();
  await expect(page.getByText("It would have fired 1 time.")).toBeVisible();
  await page.getByLabel("Name").fill("Support drops");
  await page.getByLabel("Kind").selectOption("threshold");
  await page.getByLabel("Fewest calls").fill("1000");
  await expect(page.getByText("It would not have fired.")).toBeVisible();
  await page.getByLabel("Fewest calls").fill("10");
  await page.getByLabel("Threshold, in percent").fill("7");
  await page.getByLabel("Account", { exact: true }).check();
  await expect(page.getByRole("table", { name: "firings" })).toContainText("account <b>acme</b>");
  await expectUsableEverywhere(page);
  await page.getByRole("button", { name: "Create rule" }).click();
  const row = page.getByRole("row", { name: /Support drops/ });
  await expect(row).toContainText("Prefix mismatch rate above 7%, over 15 minutes");
  await expectUsableEverywhere(page);

  await page.getByRole("link", { name: "Now" }).click();
  await expect(row).toContainText("Firing", EVALUATED);
  await expectUsableEverywhere(page);
  await row.getByRole("button", { name: /^Silence/ }).click();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Silence", exact: true }).click();
  await expect(page.getByRole("table", { name: "alerts" })).toContainText("Silenced");
  await page.getByRole("link", { name: "Support drops" }).click();
  await expect(page).toHaveURL(/from=.*account=%3Cb%3Eacme/);
  await expect(page.getByText(/is firing for/)).toBeVisible();

  await page.goto("/alerts/rules");
  await page.getByRole("link", { name: "Edit Support drops" }).click();
  await page.getByLabel("Fires when").selectOption("below");
  await page.getByRole("button", { name: "Save rule" }).click();
  await expect(row).toContainText("below 7%");
  await page.getByRole("button", { name: "Pause Support drops" }).click();
  await expect(row).toContainText("Paused");
  await page.getByRole("button", { name: "Delete Support drops" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(row).toHaveCount(0);
  await page.getByRole("link", { name: "History" }).click();
  await expect(row.first()).toContainText("Closed because its rule was changed.");
  await expectUsableEverywhere(page);
});

test("a channel shows its secret once, is tested, and keeps a log", async ({ page, server }) => {
  const receiver = await startReceiver();
  await page.goto("/alerts/channels");
  await page.getByRole("button", { name: "New channel" }).click();
  await page.getByLabel("Name").fill("Relay");
  await page.getByLabel("Type").selectOption("webhook");
  await page.getByLabel("URL").fill(`http://127.0.0.2:${receiver.port}/`);
  await page.getByRole("button", { name: "Create channel" }).click();
  await expect(page.getByRole("dialog")).toContainText("BINDWATCH_WEBHOOK_ALLOW");
  await page.getByLabel("URL").fill(`${receiver.url}/token`);
  await page.getByRole("button", { name: "Create channel" }).click();
  await expect(page.getByRole("dialog")).toContainText("whsec_");
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Edit Relay" }).click();
  await expect(page.getByLabel("URL")).toHaveValue("");
  await page.getByLabel("Tickets").uncheck();
  await page.getByRole("button", { name: "Save channel" }).click();
  await expect(page.getByRole("dialog")).toContainText("Use Test");
  await page.keyboard.press("Escape");

  receiver.answers.push({ status: 500 });
  for (const outcome of ["The receiver answered 500", "The receiver took it."]) {
    await page.getByRole("button", { name: "Test Relay" }).click();
    await expect(page.getByRole("dialog")).toContainText(outcome);
    await page.keyboard.press("Escape");
  }
  expect(receiver.requests.at(-1)).toMatchObject({ path: "/token", body: { type: "channel.test" } });
  await expectUsableEverywhere(page);
  await page.getByRole("button", { name: "Log of Relay" }).click();
  await expect(page.getByRole("table", { name: "deliveries" })).toContainText(/Delivered.*Failed/);
  await expectAccessible(page);
  receiver.close();

  await page.context().clearCookies();
  await signInAs(page, server, "viewer");
  await page.reload();
  await expect(page.getByRole("row", { name: /Relay/ }).getByRole("button")).toHaveText(["Log"]);
});
