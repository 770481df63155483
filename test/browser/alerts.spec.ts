import { startReceiver } from "../alerts/receivers";
import { type Server, startServer } from "../support/server";
import { signInAs } from "./sign-in";
import { agentsFor } from "./support/agents";
import { expectAccessible, expectLoaded, expectUsableEverywhere } from "./support/checks";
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

async function channelNamed(server: Server, wanted: string) {
  const { channels } = await (await server.api("/api/v1/channels")).json();
  return channels.find(({ name }: { name: string }) => name === wanted);
}

// This comes first: a channel made later would be told of the alerts that other tests leave open.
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
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(page.getByRole("button", { name: "Delete Relay" })).toBeInViewport({ ratio: 1 });
  await page.getByRole("button", { name: "Log of Relay" }).click();
  await expect(page.getByRole("table", { name: "deliveries" })).toContainText(/Delivered.*Failed/);
  await expectAccessible(page);
  await server.api(`/api/v1/channels/${(await channelNamed(server, "Relay")).id}`, {
    method: "PATCH",
    json: { paused: true },
  });
  receiver.close();

  await page.context().clearCookies();
  await signInAs(page, server, "viewer");
  await page.reload();
  await expect(page.getByRole("row", { name: /Relay/ }).getByRole("button")).toHaveText(["Log"]);
});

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
  const incident = page.getByRole("region", { name: /in support-agent \(production\)/ });
  await expect(incident).toContainText("30 conversations in 1 account", EVALUATED);
  await expectUsableEverywhere(page);
  await incident.getByRole("heading").getByRole("link").click();
  const alert = page.getByRole("table", { name: "alerts" }).getByRole("row", { name: /Support drops/ });
  const silence = alert.getByRole("button", { name: /^Silence/ });
  await expect(alert).toContainText("Firing", EVALUATED);
  await page.setViewportSize({ width: 390, height: 844 });
  expect(await silence.evaluate((button) => button.getBoundingClientRect().right)).toBeLessThan(390);
  await silence.click();
  await expect(page.getByRole("dialog")).toContainText("PagerDuty and webhooks still get the resolve");
  await expect(page.getByRole("dialog").getByLabel("Rule").locator(":checked")).toHaveText("Every rule");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Silence", exact: true }).click();
  await expect(alert).toContainText("Silenced");
  await page.setViewportSize({ width: 1280, height: 720 });
  await alert.getByRole("link", { name: "Support drops" }).click();
  await expect(page).toHaveURL(/from=.*account=%3Cb%3Eacme/);
  await expect(page.getByRole("link", { name: /in support-agent \(production\)/ })).toBeVisible();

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

async function createRule(server: Server, fields: object) {
  const json = { kind: "threshold", above: 0.5, min_calls: 1, ...fields };
  return (await (await server.api("/api/v1/alert-rules", { json })).json()) as { id: string };
}

test("a bad release is one incident, which says what to roll back to and is acknowledged", async ({ page, server }) => {
  const { chat, brokenChat, settle, clock, environment } = agentsFor(server);
  const filters = { environment: [environment] };
  clock.now = Date.now() - 5 * 60_000;
  for (let count = 0; count < 8; count++) await chat({ release: "1.0" }).turns(3);
  for (const account of ["acme", "globex", "globex"]) await brokenChat({ release: "1.1", account });
  await settle(3);
  const rejected = { status: 400, error: { kind: "signature" }, environment, service: "other-agent" };
  await send(server, [rejected]);
  const ticket = { severity: "ticket", above: 0.01, filters };
  await createRule(server, { ...ticket, name: "Release drops", group_by: ["service"] });
  await createRule(server, { ...ticket, name: "Account drops", group_by: ["account"] });
  await createRule(server, { name: "Errors", metric: "thinking_error_calls", above: 0, filters });

  await signInAs(page, server, "responder");
  await page.goto("/alerts");
  const title = `Release drops in support-agent (${environment}), since release 1.1`;
  const incident = page.getByRole("region", { name: title });
  await expect(incident).toContainText("3 alerts", EVALUATED);
  await expect(incident).toContainText("The last good release was 1.0.");
  await expect(incident).toContainText("3 conversations in 2 accounts");
  await page.getByRole("link", { name: title }).click();
  await expect(page.getByRole("region", { name: "What the edit cost" })).toContainText("Cache written again");
  await page.getByRole("link", { name: "See the 3 conversations" }).click();
  await expect(page.getByRole("table", { name: "Conversations" }).locator("tbody tr")).toHaveCount(3);
  await page.goBack();
  await page.getByRole("button", { name: "Acknowledge" }).click();
  await expect(page.getByRole("table", { name: "timeline" })).toContainText(/acknowledged the incident.*fired/);
  await expect(page.getByRole("button", { name: "Acknowledge" })).toHaveCount(0);
  await expectUsableEverywhere(page);

  // The page on errors covers this account too, and is more urgent.
  await page.getByRole("link", { name: "Account drops" }).first().click();
  await expect(page.getByRole("link", { name: title })).toBeVisible();
  await expect(page.getByRole("link", { name: "1 more open incident" })).toBeVisible();
  await page.getByRole("link", { name: "See the edit and its fix" }).click();
  await expect(page).toHaveURL(/causes\/system_rerendered/);

  await signInAs(page, server, "viewer");
  await page.goto("/alerts");
  await expect(incident.getByRole("link")).toHaveCount(4);
  await expect(incident.getByRole("button")).toHaveCount(0);
});

test("two screens of the overview hold an open incident and all main figures, in the bundled font", async ({
  page,
  server,
}) => {
  const { brokenChat, settle, clock, environment } = agentsFor(server);
  clock.now = Date.now() - 5 * 60_000;
  for (let index = 0; index < 24; index++)
    await brokenChat({ account: `account-${index}`, service: `agent-${index % 4}` });
  await settle(24);
  await createRule(server, { name: "Drops", above: 0.01, filters: { environment: [environment] } });

  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto(`/?environment=${environment}`);
  await expect(page.getByRole("link", { name: "See the edit and its fix" })).toBeVisible(EVALUATED);
  await expectLoaded(page);
  for (const name of [
    "Totals",
    "Mismatch rate",
    "Account by model",
    "Leading causes",
    "Dropped blocks",
    "Swallowed text",
  ]) {
    const box = await page.getByRole("region", { name, exact: true }).boundingBox();
    expect(box && box.y + box.height, name).toBeLessThanOrEqual(2 * 900);
  }
  const loaded = await page.evaluate(() =>
    [...document.fonts].filter(({ status }) => status === "loaded").map(({ family }) => family),
  );
  expect(loaded).toContain("Inter Variable");
});

test("saving a rule undoes neither an earlier save nor someone else's pause", async ({ page, server }) => {
  const { id } = await createRule(server, { name: "Edited", above: 0.000_04, filters: { service: ["none"] } });
  await page.goto("/alerts/rules");
  await page.getByRole("link", { name: "Edit Edited" }).click();
  await page.getByLabel("Name").fill("Edited once");
  await page.getByRole("button", { name: "Save rule" }).click();
  const row = page.getByRole("row", { name: /Edited once/ });
  await expect(row).toContainText("above 0.004%");

  await page.goBack();
  await expect(page.getByLabel("Name")).toHaveValue("Edited once");
  await server.api(`/api/v1/alert-rules/${id}`, { method: "PATCH", json: { paused: true } });
  await page.getByLabel("Value").fill("acme");
  await page.getByLabel("Label", { exact: true }).focus();
  await page.getByLabel("Label", { exact: true }).selectOption("account");
  await page.getByRole("button", { name: "Save rule" }).click();
  await expect(row).toContainText("account acme");
  await expect(row).not.toContainText("none or acme");
  await expect(row).toContainText("Paused");
});

test("PagerDuty takes only pages at first, and a rule that cannot work says so", async ({ page, server }) => {
  const receiver = await startReceiver();
  await page.goto("/alerts/channels");
  await page.getByRole("button", { name: "New channel" }).click();
  await page.getByLabel("Name").fill("On call");
  await page.getByLabel("Type").selectOption("pagerduty");
  await page.getByLabel("Routing key").fill("key");
  await page.getByLabel("URL").fill(receiver.url);
  await page.getByRole("button", { name: "Create channel" }).click();
  await expect(page.getByRole("dialog")).toContainText("Saved.");
  const channel = await channelNamed(server, "On call");
  expect(channel.severities).toEqual(["page"]);

  await page.goto("/alerts/rules/new");
  await page.getByLabel("Name").fill("Quiet");
  await page.getByLabel("Kind").selectOption("threshold");
  await page.getByLabel("Metric").selectOption("calls");
  await page.getByLabel("Fires when").selectOption("below");
  await page.getByLabel("Severity").selectOption("ticket");
  await page.getByLabel("On call").check();
  await expect(page.getByText(/This rule (cannot fire|reaches nobody)/)).toHaveCount(2);
  await page.getByRole("button", { name: "Create rule" }).click();
  await expect(page.getByRole("row", { name: /Quiet/ })).toContainText(/cannot fire.*reaches nobody/);
  await server.api(`/api/v1/channels/${channel.id}`, { method: "PATCH", json: { paused: true } });
  receiver.close();
});

test("the silence form suggests labels and says what it matches, and forms refuse in plain words", async ({
  page,
  server,
}) => {
  await send(server, [{}, {}, {}], { account: "northwind", service: "quiet-agent" });
  await page.goto("/alerts");
  await page.getByRole("button", { name: "New silence" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Value").fill("quiet");
  await expect(dialog.locator("datalist option")).toHaveAttribute("value", "quiet-agent");
  await dialog.getByLabel("Value").fill("northwind");
  await expect(dialog).toContainText(/This matches nothing.*"northwind" is known under Account/);
  await dialog.getByLabel("Label").selectOption("account");
  await expect(dialog).toContainText("This matches 0 open alerts, and 3 calls of the last 7 days.");

  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/alerts/channels");
  await page.getByRole("button", { name: "New channel" }).click();
  await page.getByLabel("Name").fill(" ");
  await page.getByLabel("URL").fill("https://hooks.example.com/phone");
  const create = page.getByRole("button", { name: "Create channel" });
  await create.click();
  await expect(dialog).toContainText("The name must not be empty.");
  await page.getByLabel("Name").fill("On a phone");
  for (const takes of ["Pages", "Tickets"]) await page.getByLabel(takes).uncheck();
  await create.click();
  await expect(dialog).toContainText("Choose pages, tickets or both.");
  await page.getByLabel("Pages").check();
  await create.click();
  await expect(dialog).toContainText("Saved.");
  await page.keyboard.press("Escape");
  const remove = page.getByRole("button", { name: "Delete On a phone" });
  expect(await remove.evaluate((button) => button.getBoundingClientRect().right)).toBeLessThan(390);
  await remove.click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(remove).toHaveCount(0);
});

test("erasing an account names the rules that it deletes and changes", async ({ page, server }) => {
  await createRule(server, { name: "Theirs", filters: { account: ["leaving"] } });
  await createRule(server, { name: "Shared", filters: { account: ["leaving", "staying"] } });
  await page.goto("/settings");
  await page.getByLabel("Account label").fill("leaving");
  await page.getByLabel("The same label again").fill("leaving");
  await page.getByRole("button", { name: "Erase for good" }).click();
  await expect(
    page.getByText("watched only this account: Theirs. Took the account out of these rules: Shared."),
  ).toBeVisible();
});
