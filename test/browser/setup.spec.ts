import { startServer } from "../support/server";
import { signInAs } from "./sign-in";
import { expectUsableEverywhere } from "./support/checks";
import { send } from "./support/send";
import { expect, test } from "./support/test";

test("a new installation leads to set-up, waits for the first call, and keeps staging out of production", async ({
  page,
}) => {
  const server = await startServer();
  try {
    await signInAs(page, server, "admin");
    await page.goto(server.url);
    await page.getByRole("link", { name: "Set up a service" }).click();
    await expect(page.getByText("Waiting for the first call")).toBeVisible();
    await expect(page.getByText(`${server.url}/bindwatch-sdk.tgz`)).toBeVisible();
    await expectUsableEverywhere(page);

    await page.getByRole("button", { name: "Create an ingest key" }).click();
    const settings = page.locator("pre", { hasText: /BINDWATCH_KEY=(?!YOUR)/ });
    const key = /BINDWATCH_KEY=(\S+)/.exec((await settings.textContent()) ?? "")?.[1];
    const event = {
      id: "msg_first",
      time: Date.now(),
      model: "claude-opus-5-5",
      service: "agent",
      environment: "staging",
    };
    await server.api("/api/v1/events", { json: event, headers: { authorization: `Bearer ${key}` } });
    await expect(page.getByText("The latest came from agent in staging")).toBeVisible();
    await expect(page.getByText("It did not report whether thinking was lost")).toBeVisible();
    await page.getByRole("link", { name: "Open the overview" }).click();
    const coverage = page.getByRole("region", { name: "Totals" }).getByRole("definition").last();
    await expect(coverage).toContainText("0 of 1");

    await send(server, [{}, {}], { environment: "production", input_transformations: [] });
    await page.goto(server.url);
    await expect(coverage).toContainText("2 of 2");
    await page.getByLabel("Environment").selectOption("All environments");
    await expect(coverage).toContainText("2 of 3");
  } finally {
    await server.stop();
  }
});
