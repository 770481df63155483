import type { Page } from "@playwright/test";
import { DAY_MS, floorTo, HOUR_MS, toIso } from "../../domain/time";
import { signInAs } from "./sign-in";
import { cellsOf, downloadedText, expectAccessible, expectLoaded, expectUsableEverywhere } from "./support/checks";
import { send } from "./support/send";
import { expect, test } from "./support/test";

const DAY = floorTo(Date.now(), DAY_MS) - 2 * DAY_MS;
const RANGE = `from=${toIso(DAY)}&to=${toIso(DAY + DAY_MS)}`;
const VIEW = `/?environment=overview&${RANGE}`;
const DETAILS = `${VIEW}&view=details`;
const ODD_NAMES = ["=1+1", "<img src=x>", "__proto__", "a,b&c"];

const at = (hours: number) => toIso(DAY + hours * HOUR_MS);
const times = (count: number, event: object) => Array.from({ length: count }, () => event);
const dropped = (reason: string) => [{ type: "thinking_dropped", path: "messages.1.content.0", reason }];
const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const total = (page: Page, index: number) => card(page, "Totals").getByRole("definition").nth(index);
const chart = (page: Page, name: string) => page.getByRole("application", { name, exact: true });

test.beforeAll(async ({ server }) => {
  const prefix = dropped("prefix_binding_mismatch");
  await send(
    server,
    [
      ...times(45, { time: at(-12) }),
      ...times(5, { time: at(-12), input_transformations: prefix }),
      ...times(8, { time: at(2) }),
      ...times(5, { time: at(10), release: "2.0", input_transformations: prefix }),
      ...times(3, {
        time: at(20),
        account: "globex",
        model: "claude-haiku-5-5",
        input_transformations: dropped("model_binding_mismatch"),
      }),
      ...ODD_NAMES.map((account) => ({ time: at(20), account })),
      ...times(2, { time: at(20), status: 400, error: { kind: "signature" }, input_transformations: null }),
    ],
    { environment: "overview", account: "acme", service: "agent", release: "1.0", input_transformations: [] },
  );
});

test("totals stand with their counts and their change from the period before", async ({ page }) => {
  await page.goto(VIEW);
  await expect(total(page, 0)).toHaveText("20and 2 failuresdown 60%");
  await expect(total(page, 1)).toHaveText("25% 5 of 20up 15 pt");
  await expectUsableEverywhere(page);
  await page.getByRole("radio", { name: "Details" }).click();
  await expect(card(page, "Other thinking errors")).toContainText(/Signature refused2Causes says which/);
  await expectUsableEverywhere(page);

  await page.goto(`/?environment=overview&from=${at(9)}&to=${at(21)}`);
  await expect(card(page, "Totals")).toContainText("The period before has 8 calls, too few to compare with.");
  await expect(total(page, 0)).toHaveText("12and 2 failures");
});

test("the matrix's CSV has the counts and each ≥, and tells a missing report from no calls", async ({
  page,
  server,
}) => {
  const [a, b] = ["claude-fable-5-1", "claude-haiku-5-5"];
  await send(
    server,
    [
      ...times(3, { account: "partly" }),
      { account: "partly", input_transformations: dropped("prefix_binding_mismatch") },
      { account: "silent", model: b },
    ],
    { environment: "matrix" },
  );
  await page.goto("/?environment=matrix&matrix_sort=account");
  const csv = await downloadedText(page.getByRole("button", { name: "Download Account by model as CSV" }));
  const headers = (model: string) =>
    ["", " (count)", " (out of)", " (note)"].map((end) => `${model} prefix_mismatch_rate${end}`);
  expect(csv.trim().split("\r\n")).toEqual([
    ["Account", ...headers(a), ...headers(b)].join(),
    "partly,0.25,1,4,at least,,,,no calls",
    "silent,,,,no calls,,,,not reported",
  ]);
});

test("names that begin alike are shown whole, on a phone too", async ({ page, server }) => {
  const names = ["Europe", "North America", "South America"].map((place) => `Northwind Traders ${place}`);
  const events = names.map((account) => ({ account, conversation: account, input_transformations: [] }));
  await send(server, events, { environment: "alike" });
  for (const path of ["/?", "/?view=details&", "/calls?", "/conversations?"]) {
    await page.goto(`${path}environment=alike`);
    const labels = page.getByRole("table").getByRole("button", { name: "Northwind" }).locator("span");
    await expect(labels).toHaveCount(3);
    for (const width of [1440, 390]) {
      await page.setViewportSize({ width, height: 900 });
      const isCut = (label: Element) =>
        label.scrollHeight > label.clientHeight || label.scrollWidth > label.clientWidth;
      for (const label of await labels.all()) expect(await label.evaluate(isCut), `${path} at ${width}`).toBe(false);
    }
  }
});

test("a chart's split and the matrix's metric are steps for Back, and typing is not", async ({ page }) => {
  await page.goto(VIEW);
  const split = card(page, "Mismatch rate").getByRole("radio", { name: "Account" });
  const metric = page.getByLabel("Metric of the matrix");
  await split.click();
  await page.waitForURL(/_split=account/);
  await metric.selectOption("dropped_blocks");
  await page.waitForURL(/matrix=dropped_blocks/);
  await card(page, "Account by model").getByRole("searchbox").fill("ac");
  await page.waitForURL(/matrix_search=ac/);
  await page.goBack();
  await expect(metric).toHaveValue("prefix_mismatch_rate");
  await expect(split).toBeChecked();
  await page.goBack();
  await expect(split).not.toBeChecked();
});

test("the first point of a custom range is named after the part that it counts", async ({ page }) => {
  await page.goto(`/?environment=overview&from=${at(9.5)}&to=${at(21)}`);
  await expect(chart(page, "Mismatch rate")).toBeVisible();
  await expectLoaded(page);
  await chart(page, "Mismatch rate").focus();
  await expect(card(page, "Mismatch rate").getByRole("status")).toContainText("09:30–10:00 UTC");
});

test("Calls counts as the overview does, and a removed filter leaves the focus among the filters", async ({ page }) => {
  await page.goto(`/calls?environment=overview&${RANGE}&account=globex`);
  await expect(page.getByText("3 calls", { exact: true })).toBeVisible();
  await page.getByRole("button", { name: "Remove filter Account globex" }).press("Enter");
  await expect(card(page, "Range and filters")).toBeFocused();
  await expect(page.getByText("20 calls and 2 failures", { exact: true })).toBeVisible();
});

test.describe("in another time zone", () => {
  test.use({ timezoneId: "Asia/Kolkata" });
  test("times can be shown and typed in it, and the choice lasts", async ({ page }) => {
    await page.goto(`/calls?environment=overview&${RANGE}&release=2.0`);
    await expect(page.locator("tbody tr").first()).toContainText("10:00:00");
    await page.getByRole("button", { name: "Times in UTC" }).click();
    await page.reload();
    await expect(page.locator("tbody tr").first()).toContainText("15:30:00");
    await page.getByRole("button", { name: /05:30 GMT\+5:30$/ }).click();
    await page.getByLabel("From (GMT+5:30)").fill(at(15.5).slice(0, 16));
    await page.keyboard.press("Enter");
    await page.waitForURL((url) => url.searchParams.get("from") === at(10));

    await page.getByRole("button", { name: /05:30 GMT\+5:30$/ }).click();
    await page.getByRole("button", { name: "Yesterday" }).click();
    await page.getByRole("button", { name: "Yesterday", expanded: false }).click();
    await expect(page.getByLabel("From (GMT+5:30)")).toHaveValue(/T00:00$/);
  });
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 844 } });
  test("a finger zooms a chart, and a button zooms out", async ({ page }) => {
    await page.goto(VIEW);
    await chart(page, "Mismatch rate").scrollIntoViewIfNeeded();
    await expectLoaded(page);
    const { x, y, width } = (await chart(page, "Mismatch rate").boundingBox()) ?? { x: 0, y: 0, width: 0 };
    const session = await page.context().newCDPSession(page);
    const touch = (type: any, hour?: number) => {
      const touchPoints = hour === undefined ? [] : [{ x: x + 44 + ((width - 52) * hour) / 23, y: y + 80 }];
      return session.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", 6);
    for (const hour of [8, 10, 13]) await touch("touchMove", hour);
    // A finger lifted while it moves starts a fling, and the browser spends the next tap on stopping that.
    await page.waitForTimeout(250);
    await touch("touchEnd");
    await page.waitForURL((url) => url.searchParams.get("from") === at(6) && url.searchParams.get("to") === at(14));
    await page.getByRole("button", { name: "Zoom out" }).tap();
    await page.waitForURL((url) => url.searchParams.get("from") === at(2) && url.searchParams.get("to") === at(18));
  });
});

test("a viewer is not offered a new rule", async ({ page, server }) => {
  await page.context().clearCookies();
  await signInAs(page, server, "viewer");
  await page.goto(VIEW);
  await expect(card(page, "Mismatch rate")).toBeVisible();
  await expect(page.getByRole("link", { name: "Alert on this" })).toHaveCount(0);
});

test("filters stack, survive a reload and the navigation, and undo with the back button", async ({ page }) => {
  await page.goto(DETAILS);
  await card(page, "Breakdown").getByRole("button", { name: "acme" }).click();
  await expect(total(page, 1)).toContainText("5 of 13");
  await card(page, "Breakdown").getByRole("radio", { name: "Release" }).click();
  await card(page, "Breakdown").getByRole("button", { name: "2.0" }).click();
  await page.waitForURL(/release=2.0/);
  await page.reload();
  await expect(total(page, 1)).toContainText("5 of 5");
  await page.goBack();
  await expect(total(page, 1)).toContainText("5 of 13");
  await page.getByRole("navigation").getByRole("link", { name: "Calls" }).click();
  await expect(page.getByRole("table", { name: "Calls" }).locator("tbody tr")).toHaveCount(15);
});

test("odd names stay text in the page, the address and the CSV", async ({ page }) => {
  await page.goto(DETAILS);
  const csv = await downloadedText(page.getByRole("button", { name: "Download By account as CSV" }));
  expect(csv).toContain("\r\n'=1+1,1,,0,0,1,,0,0,1,,0,,,no outlines,");
  expect(csv).toContain('\r\n"a,b&c",1,');
  for (const name of ODD_NAMES) {
    await card(page, "Breakdown").getByRole("button", { name, exact: true }).click();
    await expect(total(page, 5)).toContainText("1 of 1");
    await page.waitForURL((url) => url.searchParams.get("account") === name);
    await page.getByRole("button", { name: `Remove filter Account ${name}` }).click();
    await expect(total(page, 5)).toContainText("20 of 20");
  }
});

test("an axis keeps every label when the last one falls on its edge", async ({ page }) => {
  await page.goto(`/?environment=overview&from=${at(6)}&to=${at(25)}`);
  await expect(chart(page, "Mismatch rate")).toContainText("06:0009:0012:0015:0018:0021:00");
});

test("a chart marks releases, zooms by dragging, and splits by account", async ({ page }) => {
  await page.goto(VIEW);
  await expect(chart(page, "Mismatch rate")).toBeVisible();
  await expectLoaded(page);
  const line = chart(page, "Mismatch rate").locator(".recharts-xAxis .recharts-cartesian-axis-line");
  await line.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const axis = (await line.boundingBox()) ?? { x: 0, y: 0, width: 0 };
  const moveTo = (hour: number) => page.mouse.move(axis.x + (axis.width * hour) / 23, axis.y - 40, { steps: 4 });
  const tooltip = card(page, "Mismatch rate").getByRole("status");
  await expect(chart(page, "Mismatch rate")).toContainText("agent 2.0");

  await moveTo(10);
  await expect(tooltip).toContainText(/10:00–11:00 UTCPrefix100%5 of 5.*Release: agent 2.0/);
  await moveTo(8);
  await expect(tooltip).toContainText("08:00–09:00 UTCPrefixno data");
  await page.mouse.down();
  await moveTo(11);
  await expect(tooltip).toContainText("11:00–12:00");
  await page.mouse.up();
  await page.waitForURL((url) => url.searchParams.get("from") === at(8) && url.searchParams.get("to") === at(12));
  await expect(total(page, 1)).toContainText("5 of 5");
  await expect(tooltip).toBeHidden();

  await page.goto(VIEW);
  await card(page, "Mismatch rate")
    .getByRole("radiogroup", { name: "Split" })
    .getByRole("radio", { name: "Account" })
    .click();
  await card(page, "Mismatch rate")
    .getByRole("radiogroup", { name: "Figure" })
    .getByRole("radio", { name: "Model" })
    .click();
  await expect(chart(page, "Model by account")).toBeVisible();
  await expect(card(page, "Mismatch rate").getByRole("listitem").first()).toHaveText("globex");
});

test("the keyboard alone sets a range and a filter, and reads a chart", async ({ page }) => {
  await page.goto("/?environment=overview");
  await expect(total(page, 5)).toContainText("70 of 70");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("button", { name: "Skip to content" })).toBeFocused();
  for (const key of ["Enter", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expectAccessible(page);
  await page.getByLabel("From (UTC)").fill(at(12).slice(0, 16));
  await page.getByLabel("To (UTC)").fill(at(11).slice(0, 16));
  await page.keyboard.press("Enter");
  await expect(page.getByText("The end must come after the start.")).toBeVisible();
  await page.getByLabel("To (UTC)").fill(at(24).slice(0, 16));
  await page.keyboard.press("Enter");
  await expect(total(page, 5)).toContainText("7 of 7");

  for (const key of ["Tab", "Tab", "Enter", "Tab"]) await page.keyboard.press(key);
  await page.keyboard.type("glob");
  await expect(page.getByRole("checkbox")).toHaveCount(1);
  for (const key of ["Tab", "Space", "Escape"]) await page.keyboard.press(key);
  await expect(total(page, 5)).toContainText("3 of 3");

  await expectLoaded(page);
  await chart(page, "Mismatch rate").focus();
  await page.keyboard.press("ArrowRight");
  await expect(card(page, "Mismatch rate").getByRole("status")).toContainText("13:00–14:00 UTC");
  await page.keyboard.press("+");
  await page.waitForURL((url) => url.searchParams.get("from") === at(12) && url.searchParams.get("to") === at(18));
});

test("traffic that does not report is never shown as zero", async ({ page, server }) => {
  await send(server, times(3, { environment: "silent", reporting_beta: "thread" }));
  await page.goto("/?environment=silent");
  for (const index of [1, 2, 3]) await expect(total(page, index)).toHaveText(/^not reported/);
  await page.getByRole("button", { name: "Skip to content" }).press("Enter");
  await page.getByRole("link", { name: "See the remedy" }).click();
  await expect(card(page, "Coverage")).toContainText("to betas yourself, for new threads only");
  await total(page, 1).getByRole("button").click();
  await page.getByRole("link", { name: "See why, call by call" }).click();
  await expect(page.getByRole("table", { name: "Calls" }).getByText("not reported")).toHaveCount(3);
  const [header, row] = (await downloadedText(page.getByRole("link", { name: "Download these calls as CSV" })))
    .split("\n")
    .map((line) => line.split(","));
  const cell = (name: string) => row?.[header?.indexOf(name) ?? -1];
  expect(["calls", "reporting_calls", "prefix_dropped_blocks"].map(cell)).toEqual(["1", "0", ""]);
  await page.goBack();
  await expect(card(page, "Coverage")).toBeVisible();
});

test("where every call got the binding 400, the beta is not blamed", async ({ page, server }) => {
  await send(server, times(2, { environment: "refused", status: 400, error: { kind: "prefix_binding" } }));
  await page.goto("/?environment=refused");
  await total(page, 3).getByRole("button").click();
  await expect(page.getByRole("dialog")).toContainText("a 400 lists no blocks");
  await page.getByRole("link", { name: "See why, call by call" }).click();
  await expect(page.getByRole("table", { name: "Calls" }).getByText("Prefix: rejected")).toHaveCount(2);
});

test("new calls and a hook's losses appear without a reload, and a failure marks what is shown as stale", async ({
  page,
  server,
}) => {
  await send(server, [{ environment: "refreshing" }]);
  await page.clock.install();
  await page.goto("/?environment=refreshing");
  await expect(total(page, 5)).toContainText("0 of 1");
  await expectLoaded(page);

  await send(server, [{ environment: "refreshing" }]);
  const sender = { id: "one", service: "agent", environment: "refreshing", losses: { queue_full: 12 } };
  await server.api("/api/v1/events", { json: { events: [], sender } });
  await page.clock.fastForward(15_000);
  await expect(total(page, 5)).toContainText("0 of 2");
  await expect(page.getByText("Hooks could not report 12 calls")).toBeVisible();
  await page.getByRole("link", { name: "See why" }).click();
  await expect(page.getByRole("table", { name: "Lost by the hooks" })).toBeVisible();
  expect((await cellsOf(page.getByRole("table", { name: "Lost by the hooks" })))[0]?.slice(0, 3)).toEqual([
    "agent",
    "Queue full",
    "12",
  ]);

  await page.route("**/api/v1/**", (route) => route.abort());
  await page.clock.fastForward(15_000);
  await expect(page.getByRole("main").getByRole("alert")).toHaveText([/^The Bindwatch server cannot be reached/]);
  await expect(page.getByRole("button", { name: "Not updating" })).toBeVisible();
  await page.unrouteAll();
  await expect(page.getByRole("button", { name: "Live" })).toBeVisible();

  await page.context().clearCookies();
  await page.clock.fastForward(15_000);
  await expect(page.getByRole("main").getByRole("alert")).toHaveText([/^Your session has ended/]);
  await page.getByRole("button", { name: /^Signed in as/ }).click();
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.waitForURL(/sign-in/);
});

test("an error gives the server's reason and recovers, and an empty view offers a way out", async ({ page }) => {
  const error = { code: "database_unavailable", message: "The database cannot be reached." };
  await page.route("**/api/v1/metrics?*", (route) => route.fulfill({ status: 503, json: { error } }));
  await page.goto(`${VIEW}&account=nobody`);
  await expect(page.getByRole("main").getByRole("alert")).toContainText(error.message);
  await expectAccessible(page);
  await page.unrouteAll();
  await expect(page.getByText("No calls match")).toBeVisible();
  await page.getByRole("button", { name: "Clear filters" }).click();
  await expect(total(page, 5)).toContainText("20 of 20");
});

test("a range that reaches before the kept calls says so", async ({ page }) => {
  await page.goto(`/?environment=overview&from=${toIso(DAY - 400 * DAY_MS)}&to=${at(24)}`);
  await expect(page.getByText("shown from daily totals")).toBeVisible();
  await expect(page.getByRole("button", { name: ` ${toIso(DAY - 400 * DAY_MS).slice(0, 4)}, 00:00 – ` })).toBeVisible();
  await expect(total(page, 5)).toContainText("70 of 70");
});

test("a table of more accounts than it holds sorts, pages, searches and says that it is cut", async ({
  page,
  server,
}) => {
  const accounts = Array.from({ length: 5_001 }, (_, index) => ({ account: `account-${index}` }));
  await send(server, [...accounts, { account: "account-77" }], { environment: "many", input_transformations: [] });
  await page.goto("/?environment=many&view=details");
  const breakdown = card(page, "Breakdown");
  const first = breakdown.locator("tbody td").first();
  await expect(first).toHaveText("account-77");
  await expect(breakdown).toContainText("Only the 5,000 busiest are listed");
  await breakdown.getByRole("button", { name: "Account", exact: true }).click();
  await breakdown.getByRole("button", { name: "Next page" }).click();
  await expect(first).toHaveText("account-10");
  await breakdown.getByRole("searchbox").fill("T-4321");
  await expect(breakdown.locator("tbody tr")).toHaveText([/^account-4321/]);
});
