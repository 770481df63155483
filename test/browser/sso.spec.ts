import { execFile } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { promisify } from "node:util";
import { expect, type Page, test } from "@playwright/test";
import { startIdentityProvider } from "../support/identity-provider";
import { BIN, cleanEnv, type Server, startServer } from "../support/server";
import { expectUsableEverywhere } from "./support/checks";

let provider: Awaited<ReturnType<typeof startIdentityProvider>>;
let server: Server;

test.beforeAll(async () => {
  test.setTimeout(600_000);
  // The provider must know the port before the server starts.
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  // Another site than the provider's, so that the browser applies its SameSite rules.
  provider = await startIdentityProvider(`http://localhost:${port}`);
  const groups = { BINDWATCH_OIDC_ADMIN_GROUPS: "platform", BINDWATCH_OIDC_RESPONDER_GROUPS: "on-call" };
  server = await startServer({ port, env: { ...provider.env, ...groups, BINDWATCH_PASSWORDS: "off" } });
});
test.afterAll(async () => {
  provider.stop();
  await server.stop();
});
test.beforeEach(() => void Object.assign(provider.faults, { downAt: "", tokenAgeSeconds: 0 }));

const at = (path: string) => provider.env.BINDWATCH_PUBLIC_URL + path;
const click = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

async function begin(page: Page, path = "/settings") {
  await page.goto(at(path));
  await click(page, "Continue with single sign-on");
}

async function logIn(page: Page, account: string, claims: object = {}) {
  provider.accounts[account] = {
    email: `${account}@example.com`,
    email_verified: true,
    groups: ["on-call"],
    ...claims,
  };
  await page.getByLabel("Account").fill(account);
  await click(page, "Log in");
}

async function expectRefused(page: Page, text: string) {
  await expect(page.getByRole("alert").filter({ hasText: text })).toBeVisible();
  expect((await page.request.get(at("/api/v1/alerts"))).status()).toBe(401);
}

test("a group gives the role, and the page asked for opens", async ({ page }) => {
  await page.goto(at("/settings"));
  await expect(page.getByLabel("Password")).toHaveCount(0);
  await expectUsableEverywhere(page);
  await begin(page, "/settings?keys_sort=name");
  await logIn(page, "admin", { groups: ["platform"] });
  await expect(page).toHaveURL(at("/settings?keys_sort=name"));
  await expect(page.getByRole("table", { name: "people" })).toContainText("admin@example.com");
  await expect(page.getByText("Their groups set their role")).toBeVisible();
  await expect(page.getByRole("heading", { name: "Your password" })).toHaveCount(0);
});

test("an answer with a wrong state is refused", async ({ page }) => {
  await page.route(`${provider.issuer}/auth?*`, (route) => {
    const url = new URL(route.request().url());
    url.searchParams.set("state", "not-the-one-that-was-sent");
    return route.continue({ url: url.href });
  });
  await begin(page);
  await logIn(page, "misled");
  await expectRefused(page, "begun in another browser or tab");
});

test("an expired token is refused, and the next try works", async ({ page }) => {
  await begin(page);
  provider.faults.tokenAgeSeconds = 3600;
  await logIn(page, "late");
  await expectRefused(page, "token has expired");
  // Signed the same way, which shows that its age alone was at fault.
  provider.faults.tokenAgeSeconds = 1;
  await click(page, "Continue with single sign-on");
  await expect(page.getByRole("button", { name: "Signed in as late@example.com" })).toBeVisible();
});

test("a foreign domain is refused", async ({ page }) => {
  await begin(page);
  await logIn(page, "outsider", { email: "outsider@elsewhere.example", groups: ["platform"] });
  await expectRefused(page, "not in a domain that may sign in");
});

test("a lost group is refused, and ends the person's other sessions", async ({ page, browser }) => {
  await begin(page);
  await logIn(page, "leaver");
  await expect(page.getByText("You are a responder.")).toBeVisible();
  const other = await browser.newPage();
  await begin(other);
  await logIn(other, "leaver", { groups: ["sales"] });
  await expectRefused(other, "You are in no group");
  await other.close();
  await page.reload();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
});

test("a sign-on with no groups suspends the person until an admin restores them", async ({ page, browser }) => {
  const other = await browser.newPage();
  await begin(other);
  await logIn(other, "paused");
  await expect(other.getByText("You are a responder.")).toBeVisible();
  await other.context().clearCookies();
  await begin(other);
  await logIn(other, "paused", { groups: undefined });
  await expectRefused(other, "You are in no group");
  await expect(other).toHaveURL(/next=%2Fsettings/);
  await other.close();

  await begin(page);
  await logIn(page, "admin", { groups: ["platform"] });
  const row = page.getByRole("row", { name: "paused@example.com" });
  await expect(row).toContainText("Suspended");
  await expectUsableEverywhere(page);
  await click(page, "Restore paused@example.com as responder");
  await expect(row).not.toContainText("Suspended");
});

test("where passwords are on too, an invitation offers single sign-on to whoever can use it", async ({ page }) => {
  const both = await startServer({ env: provider.env });
  try {
    for (const [email, offers] of [
      ["guest@example.com", 1],
      ["guest@elsewhere.example", 0],
    ] as const) {
      const { url } = await (await both.api("/api/v1/invitations", { json: { email, role: "viewer" } })).json();
      await page.goto(`${both.url}/sign-in/accept${new URL(url).search}`);
      await expect(page.getByLabel("Password")).toBeVisible();
      await expect(page.getByRole("button", { name: "Continue with single sign-on" })).toHaveCount(offers);
    }
  } finally {
    await both.stop();
  }
});

test("while the provider is down, the page says so and `admin recover` is the way in", async ({ page }) => {
  await begin(page);
  provider.faults.downAt = "/token";
  await logIn(page, "waiting");
  await expectRefused(page, "cannot be reached");
  provider.faults.downAt = "/";
  await begin(page);
  await expectRefused(page, "cannot be reached");

  const { stdout } = await promisify(execFile)(
    process.execPath,
    [BIN, "admin", "recover", "rescuer@example.com", "--data-dir", server.dataDir],
    { env: { ...cleanEnv(), BINDWATCH_PUBLIC_URL: at("") } },
  );
  await page.goto(/http\S+token=\w+/.exec(stdout)?.[0] ?? "");
  await page.getByRole("button", { name: /sign in/i }).click();
  await page.getByRole("link", { name: "Settings" }).click();
  await expect(page.getByRole("heading", { name: "Keys" })).toBeVisible();
});
