import assert from "node:assert/strict";
import { type BrowserContext, chromium } from "@playwright/test";
import config from "../../../playwright.config";
import { signInAs } from "../../browser/sign-in";
import { repeat } from "../figure";
import type { Installation } from "./installation";

/** So that a live refresh does not count as another request. */
const withoutEnd = (route: string) => route.replace(/([?&])to=[^&]*/, "$1");

/** Answers each API request after the first of its kind from memory, so that the server leaves the cores alone. */
function replayAnswers(context: BrowserContext) {
  const answers = new Map<string, Buffer>();
  return context.route("**/api/v1/**", async (route) => {
    const kind = withoutEnd(route.request().url());
    if (!answers.has(kind)) answers.set(kind, await (await route.fetch()).body());
    await route.fulfill({ contentType: "application/json", body: answers.get(kind) });
  });
}

/** Opens pages in a real browser. For each, gives the API requests that it made, and its longest task. */
export async function observePages({ server }: Installation, paths: string[], { replay = false } = {}) {
  const browser = await chromium.launch(config.use?.launchOptions);
  try {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    await signInAs(await context.newPage(), server, "viewer");
    if (replay) await replayAnswers(context);
    const observed = [];
    for (const path of paths) {
      const page = await context.newPage();
      const routes = new Map<string, string>();
      let underWay = 0;
      const errors: Error[] = [];
      page.on("pageerror", (error) => errors.push(error));
      page.on("requestfinished", () => underWay--).on("requestfailed", () => underWay--);
      page.on("request", (request) => {
        underWay++;
        const route = request.url().slice(server.url.length);
        if (route.startsWith("/api/")) routes.set(withoutEnd(route), route);
      });
      await page.addInitScript(`window.longest = 0;
        new PerformanceObserver((list) => {
          for (const task of list.getEntries()) window.longest = Math.max(window.longest, task.duration);
        }).observe({ type: "longtask" });`);
      await Promise.all([
        page.goto(server.url + path),
        page.waitForResponse(/\/api\/v1\/metrics/, { timeout: 120_000 }),
      ]);
      // Each answer can lead to further requests, once the page has drawn it.
      for (let known = 0; known < routes.size || underWay > 0; await page.waitForTimeout(1000)) {
        known = underWay > 0 ? 0 : routes.size;
        await page.evaluate("new Promise(requestIdleCallback)");
      }
      if (path.startsWith("/?")) {
        await page.getByRole("table", { name: "Account by model" }).waitFor();
        const lastChart = page.locator(".recharts-wrapper").last();
        await lastChart.locator(".recharts-bar, .recharts-area").first().waitFor({ state: "attached" });
      }
      assert.deepEqual(errors, []);
      observed.push({ routes: [...routes.values()], longestTaskMs: await page.evaluate<number>("window.longest") });
      await page.close();
    }
    return observed;
  } finally {
    await browser.close();
  }
}

/** For each page, the milliseconds from asking for it to its last answer from the API, with the scripts cached. */
export async function timePages({ server }: Installation, paths: string[], rounds: number) {
  const browser = await chromium.launch(config.use?.launchOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await signInAs(page, server, "admin");
    const failed: string[] = [];
    page.on("pageerror", ({ message }) => failed.push(message));
    page.on("response", (response) => response.status() >= 400 && failed.push(response.url()));
    async function load(path: string) {
      await Promise.all([page.waitForResponse(/\/api\/v1\//), page.goto(server.url + path)]);
      await page.waitForLoadState("networkidle");
      assert.deepEqual(failed, [], path);
      return page.evaluate<number>(`Math.max(...performance.getEntriesByType("resource")
        .filter(({ name }) => name.includes("/api/")).map(({ responseEnd }) => responseEnd))`);
    }
    await load("/");
    const times = [];
    for (const path of paths) times.push(await repeat(rounds, () => load(path)));
    return times;
  } finally {
    await browser.close();
  }
}
