import { expectUsableEverywhere } from "./support/checks";
import { send } from "./support/send";
import { expect, test } from "./support/test";

const REFUSED = { status: 400, error: { kind: "prefix_binding" } };
const DROPPED = { type: "thinking_dropped", path: "messages.1.content.0", reason: "prefix_binding_mismatch" };

test("the overview leads to the rescued calls, and each call says what it lost or why it was left", async ({
  page,
  server,
}) => {
  const events = [
    { request_id: "req_dropped", rescue: "drop_block", input_transformations: [DROPPED] },
    { request_id: "req_stripped", rescue: "stripped", rescue_stripped_blocks: 3, input_transformations: [] },
    { request_id: "req_signed", ...REFUSED, not_rescued: "signed" },
    { request_id: "req_count", ...REFUSED, count_tokens: true },
  ];
  await send(server, events, { environment: "rescue" });

  await page.goto("/?environment=rescue");
  const notice = page.getByRole("status").filter({ hasText: "Rescue mended" });
  await expect(notice).toContainText("without 4 thinking blocks");
  await notice.getByRole("link", { name: "2 calls" }).click();
  await expect(page.locator("tbody tr").filter({ hasText: "Rescued" })).toHaveCount(2);

  await page.goto("/calls?environment=rescue");
  await expectUsableEverywhere(page);
  for (const [request, says] of Object.entries({
    req_dropped: "The API dropped 1 thinking block.",
    req_stripped: "The hook left out 3 thinking blocks.",
    req_signed: "The request was already signed.",
    req_count: "A request to count tokens got the 400",
  })) {
    await page.getByRole("button", { name: request }).click();
    await expect(page.getByRole("dialog", { name: "Call" })).toContainText(says);
    await page.keyboard.press("Escape");
  }
});

test("a rescued conversation says that rescue is why it goes on", async ({ page, server }) => {
  const events = [REFUSED, { rescue: "drop_block", input_transformations: [DROPPED] }].map((event, index) => ({
    ...event,
    id: `mended/${index}`,
    time: Date.now() - 60_000 + index * 1000,
  }));
  await send(server, events, { environment: "mended", conversation: "mended" });
  await page.goto("/conversations/timeline?call=mended/0");
  await expect(page.getByRole("status").filter({ hasText: "Recovered" })).toContainText(
    "Recovered by rescue. The API refused 1 attempt. The hook mended 1 call",
  );
});
