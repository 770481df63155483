import { test as base, expect } from "@playwright/test";
import { type Server, startServer } from "../../support/server";
import { signInAs } from "../sign-in";

export { expect };

/**
 * `server` is the built product on its own database, shared by every test of the run: keep a test's data apart with
 * an environment of its own. `page` is signed in as an admin, resolves paths against the server, and fails the test on
 * an uncaught error or a breach of the content security policy.
 */
export const test = base.extend<object, { server: Server }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.stop();
    },
    { scope: "worker", timeout: 600_000 },
  ],
  baseURL: ({ server }, use) => use(server.url),
  page: async ({ page, server }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && errors.push(message.text()));
    await signInAs(page, server, "admin");
    await use(page);
    expect(errors).toEqual([]);
  },
});
