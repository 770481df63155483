import { LANGUAGES, SNIPPETS } from "../../components/setup/snippets";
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

    await server.api("/api/v1/events", { json: [], headers: { authorization: "Bearer mistyped" } });
    await expect(page.getByText("It is mistyped or was revoked")).toBeVisible();
    await page.getByRole("button", { name: "Create an ingest key" }).evaluate((button: HTMLElement) => {
      button.click();
      button.click();
    });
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
    expect((await (await server.api("/api/v1/keys")).json()).keys).toHaveLength(1);
    await page.getByRole("button", { name: /UTC/ }).click();
    await expect(page.getByText("The latest came from agent in staging")).toBeVisible();
    await expect(settings).toContainText(key as string);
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

test("only the new service's own answered call turns set-up green", async ({ page }) => {
  const server = await startServer();
  try {
    const first = { service: "first", environment: "production", input_transformations: [] };
    const second = { ...first, service: "second", route: "api.anthropic.com" };
    const green = page.getByText("Calls are arriving");
    await send(server, [first]);
    await signInAs(page, server, "admin");
    await page.goto(`${server.url}/setup`);
    await expect(page.getByText("Reported before you opened this page: first in production.")).toBeVisible();
    await expect(green).toBeHidden();

    await send(server, [{ ...second, status: 401, input_transformations: null }]);
    await send(server, [first]);
    await expect(page.getByText(/second in production.*status 401 from api.anthropic.com/)).toBeVisible();
    await expect(green).toBeHidden();

    await send(server, [second]);
    await send(server, [first]);
    await expect(page.getByText("The latest came from second in production")).toBeVisible();
    await expect(green).toHaveCount(1);
    await expect(page.getByText("the latest attempt failed")).toBeHidden();

    await test.step("each snippet sets an environment, in both languages and for the proxy", async () => {
      const choose = (group: string, name: string) => page.getByLabel(group).getByText(name, { exact: true }).click();
      for (const language of LANGUAGES) {
        await choose("Language", language.title);
        for (const { title, code } of SNIPPETS.filter((snippet) => snippet.language === language.id)) {
          if (language.install) await choose("Client", title);
          await expect(page.locator("pre", { hasText: code })).toHaveText(/environment[:= ]+"?production/);
        }
      }
      await choose("Language", "Python");
      await expect(page.getByText(`--find-links ${server.url}/python/ bindwatch`)).toBeVisible();
      await expectUsableEverywhere(page);
    });
  } finally {
    await server.stop();
  }
});
