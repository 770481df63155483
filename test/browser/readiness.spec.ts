import { agentsFor } from "./support/agents";
import { downloadedText, expectUsableEverywhere } from "./support/checks";
import { send } from "./support/send";
import { expect, test } from "./support/test";

test("each service shows what an upgrade would break, and what cannot be told", async ({ page, server }) => {
  const { chat, brokenChat, settle, environment } = agentsFor(server);
  const unchecked = { model: "claude-opus-5", thinking: { type: "adaptive" } };
  await page.goto(`/readiness?environment=${environment}`);
  await expect(page.getByText(/^No calls/)).toBeVisible();

  for (let healthy = 0; healthy < 3; healthy++) await chat({}, unchecked).turns(2);
  await brokenChat({}, unchecked);
  await brokenChat({ service: "dropper" });
  await send(server, [{ service: "bare" }], { environment });
  await settle(2);

  await page.reload();
  await expect(page.getByRole("list", { name: "Services" }).getByRole("listitem")).toHaveText([
    /support-agent.*unset.*Gets 400s today 0% 0 of 4Would get a 400 25% 1 of 4Cannot tell 0% 0 of 4/,
    /dropper.*drop_block.*Would get a 400 0% 0 of 1.*Loses thinking 1/,
    /bare.*Cannot tell.*1 call with neither an outline nor a conversation label/,
  ]);
  const csv = await downloadedText(page.getByRole("button", { name: "Download Readiness as CSV" }));
  expect(csv).toContain("conversations,would_fail,rejected_today,drops,cannot_tell,ready,calls,");
  expect(csv).toContain(",support-agent,unset,4,1,0,0,0,3,");
  await expectUsableEverywhere(page);
  await page.getByRole("link", { name: "1 of 4" }).click();
  await expect(page.getByRole("table", { name: "Conversations" }).locator("tbody tr")).toHaveText([/History broken/]);
  await page.goBack();
  await page.getByRole("link", { name: "System prompt changed" }).click();
  await expect(page.getByRole("region", { name: "What the API did" })).toContainText("Accepted");

  await page.goto(`/causes?environment=${environment}`);
  const causes = await downloadedText(page.getByRole("button", { name: "Download Causes as CSV" }));
  expect(causes).toContain("status,conversations,accounts,breaks,one_time_breaks,newly_stale_blocks,");
  expect(causes).toMatch(/,dropper,system_rerendered,system\.\d,open,1,1,1,0,2,/);
});
