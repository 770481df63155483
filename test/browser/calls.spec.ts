import { toIso } from "../../domain/time";
import { downloadedText, expectLoaded, expectUsableEverywhere } from "./support/checks";
import { send } from "./support/send";
import { expect, test } from "./support/test";

const SWALLOWING = [
  { type: "thinking", chars: 0 },
  { type: "thinking", chars: 0 },
  { type: "tool_use", name: "look_up" },
];

test.beforeAll(async ({ server }) => {
  const plain = Array.from({ length: 60 }, (_, index) => ({
    id: `msg_plain_${index}`,
    time: toIso(Date.now() - (index + 1) * 1000),
  }));
  const mismatch = {
    request_id: "req_wanted",
    content: SWALLOWING,
    stop_reason: "tool_use",
    input_transformations: [{ type: "thinking_dropped", path: "messages.3.content.0", reason: "a_new_reason" }],
  };
  const summarised = {
    request_id: "req_summarised",
    thinking: { type: "between_tools" },
    content: [{ type: "thinking", chars: 9 }, { type: "tool_use" }],
  };
  await send(server, [...plain, mismatch, summarised], { environment: "calls", input_transformations: [] });
});

test("a call is found by its request id, and shows its entries, blocks and stop reason", async ({ page }) => {
  await page.goto("/calls?environment=calls");
  await expectUsableEverywhere(page);
  await page.getByRole("main").getByRole("searchbox").fill(" req_wanted ");
  await page.keyboard.press("Enter");
  await expect(page.locator("tbody tr")).toHaveCount(1);
  await expect(page.getByRole("main").getByRole("searchbox")).toBeFocused();
  const opener = page.getByRole("button", { name: "req_wanted" });
  await opener.click();

  const panel = page.getByRole("dialog", { name: "Call" });
  await expect(panel.getByRole("cell")).toHaveText(["messages.3.content.0", "thinking_dropped", "a_new_reason"]);
  await expect(panel.getByRole("listitem")).toHaveText([
    "thinking · 0 chars",
    "hidden update · 0 chars, probable",
    "look_up",
  ]);
  await expect(panel).toContainText("Stop reasontool_use");
  await expectUsableEverywhere(page);
  await page.waitForURL(/call=/);
  const address = page.url();
  await page.keyboard.press("Escape");
  await expect(opener).toBeFocused();
  await page.goto(address);
  await expect(panel).toContainText("req_wanted");
});

test("the list pages back in time, starts again on a new range, and exports every call", async ({ page }) => {
  await page.goto("/calls?environment=calls");
  const rows = page.locator("tbody tr");
  await expect(rows).toHaveCount(50);
  await expect(page.getByText("62 calls", { exact: true })).toBeVisible();
  await page.getByRole("button", { name: "Older" }).click();
  await expect(rows).toHaveCount(12);
  await expect(rows.last()).toContainText("msg_plain_59");
  const csv = await downloadedText(page.getByRole("link", { name: "Download these calls as CSV" }));
  expect(csv.trim().split("\n")).toHaveLength(63);
  await page.getByRole("button", { name: "Last 7 days" }).click();
  await page.getByRole("button", { name: "Last hour" }).click();
  await expect(rows).toHaveCount(50);
});

test("pausing keeps the page of the list, and a paused list downloads nothing newer", async ({ page, server }) => {
  const older = Array.from({ length: 52 }, (_, index) => ({ time: toIso(Date.now() - (index + 1) * 1000) }));
  await send(server, older, { environment: "paused" });
  await page.goto("/calls?environment=paused");
  await page.getByRole("button", { name: "Older" }).click();
  await expect(page.locator("tbody tr")).toHaveCount(2);
  await page.getByRole("button", { name: "Live" }).click();
  await page.waitForURL((url) => url.searchParams.has("refresh") && url.searchParams.has("cursor"));
  await expectLoaded(page);
  await send(server, [{}], { environment: "paused" });
  const lines = await downloadedText(page.getByRole("link", { name: "Download these calls as JSON Lines" }));
  expect(lines.trim().split("\n")).toHaveLength(52);
  await expect(page.locator("tbody tr")).toHaveCount(2);
});

test("summarised text leads to its own calls, without the hidden ones", async ({ page }) => {
  await page.goto("/?environment=calls");
  await page.getByRole("region", { name: "Swallowed text" }).getByRole("definition").nth(1).getByRole("link").click();
  await expect(page.getByRole("table", { name: "Calls" }).locator("tbody tr")).toHaveText([
    /req_summarised.*summarised update/,
  ]);
});

test("an empty list says when a filter hides a searched id, and when calls have expired", async ({ page }) => {
  await page.goto("/calls?environment=calls&metric=failed_calls&search=req_wanted");
  await expect(page.getByText("Outside them, the search finds")).toBeVisible();
  await expect(page.locator("tbody tr")).toHaveText([/req_wanted/]);
  expect(await downloadedText(page.getByRole("link", { name: "Download these calls as CSV" }))).toContain("req_wanted");
  await page.goto("/calls?environment=calls&from=2020-01-01&to=2020-01-02");
  await expect(page.getByText("These calls have expired")).toBeVisible();
});

test("long labels fit, a phone shows the verdict, and each call's entries open on their first page", async ({
  page,
  server,
}) => {
  const long = "a-very-long-label-".repeat(10);
  const entries = Array.from({ length: 12 }, (_, index) => ({
    type: "thinking_dropped",
    path: `messages.${index}`,
    reason: "prefix_binding_mismatch",
  }));
  const labels = { account: long, service: long, release: long, model: long, stop_reason: long.slice(0, 60) };
  await send(server, [{ request_id: "req_one" }, { request_id: "req_two" }], {
    ...labels,
    environment: "long",
    input_transformations: entries,
    content: [{ type: "tool_use", name: long.slice(0, 60) }],
  });
  for (const path of ["/?", "/?view=details&by=release&", "/calls?"]) {
    await page.goto(`${path}environment=long`);
    await expect(page.locator("tbody tr").first()).toBeVisible();
    await expectUsableEverywhere(page);
  }
  await page.getByRole("button", { name: "req_one" }).click();
  await page.getByRole("button", { name: "Next page" }).click();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "req_two" }).click();
  await expect(page.getByRole("dialog")).toContainText("1–10 of 12");
  await page.keyboard.press("Escape");

  await page.setViewportSize({ width: 390, height: 1400 });
  await expect(page.getByRole("table", { name: "Calls" }).getByText("Prefix: dropped").first()).toBeInViewport({
    ratio: 1,
  });
});
