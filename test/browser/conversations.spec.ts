import { conversationLink } from "../../domain/page-links";
import { agentsFor } from "./support/agents";
import { cellsOf, downloadedText, expectUsableEverywhere } from "./support/checks";
import { send } from "./support/send";
import { expect, test } from "./support/test";

const STRICT = { model: "claude-opus-5-6", thinking: { type: "adaptive" } };
const TITLE = { model: "claude-haiku-5-5", thinking: undefined, system: "Write a title.", tools: undefined };

test("a stuck conversation stands apart from a recovered one, and shows its break", async ({ page, server }) => {
  const { chat, brokenChat, settle, environment } = agentsFor(server);
  const unlabelled = await chat().turns(2);
  await (await brokenChat({ conversation: "recovered" }, STRICT)).stripThinking().send();
  await (await brokenChat({ conversation: "stuck" }, STRICT)).send();
  await settle(2);

  await page.goto(`/conversations?environment=${environment}`);
  const table = page.getByRole("table", { name: "Conversations" });
  const listed = async () => (await cellsOf(table)).map((cells) => cells.slice(0, 2));
  await expect.poll(listed).toEqual([
    ["stuck", "Stuck on 400s"],
    ["recovered", "Recovered"],
    [unlabelled.answers[0].id, "No break"],
  ]);
  await expectUsableEverywhere(page);

  await page.getByRole("searchbox").fill(unlabelled.answers[1]._request_id);
  await page.keyboard.press("Enter");
  await expect.poll(listed).toEqual([[unlabelled.answers[0].id, "No break"]]);

  await page.goto(`/?environment=${environment}`);
  await page.getByRole("link", { name: "1 conversation is stuck on 400s" }).click();
  await expect(page.getByRole("radio")).toHaveText(["All 3", "Broken 2", "Stuck on 400s 1", "Hidden updates 0"]);
  await expect.poll(listed).toEqual([["stuck", "Stuck on 400s"]]);
  await table.getByRole("link").click();
  await expect(
    page.getByText("The API has refused 2 attempts, and the conversation has not been answered"),
  ).toBeVisible();
  await expect(page.getByRole("list", { name: "Calls in order" }).locator("> li")).toHaveText([
    /thinking.*text.*end_turn.*no mismatch/,
    /end_turn/,
    /Status 400.*Break System prompt changed at system\.1: 2 thinking blocks became stale.*rejected/,
    /Status 400Prefix: rejected/,
  ]);
  await expect(page.getByRole("table", { name: "Outlines side by side" })).toContainText("The edit");
  await expectUsableEverywhere(page);

  await page.getByRole("link", { name: "Open the cause" }).click();
  await expect(page.getByRole("region", { name: "The fix" })).toBeVisible();
});

test("a request id opens on its own call and the finding behind it", async ({ page, server }) => {
  const { brokenChat, settle, environment } = agentsFor(server);
  const chat = await (await brokenChat()).stripThinking().turns(2);
  Object.assign(chat.request, { ...STRICT, model: "claude-fable-5-2" }).tools.pop();
  await (await chat.say()).send();
  await settle(2);

  await page.goto(`/conversations?environment=${environment}&search=${chat.answers[6].requestID}`);
  await page.getByRole("table", { name: "Conversations" }).getByRole("link").click();
  await expect(page.getByRole("region", { name: "Call 7 of 7" })).toContainText("It repeats the finding below");
  await expect(page.getByRole("region", { name: "Tool added or removed" })).toContainText("tools.refund");
  await expect(page.getByRole("list", { name: "Calls in order" }).locator("[aria-current]")).toContainText("Call 7");
  await expectUsableEverywhere(page);
});

test("a label alone is enough to show why an agent went silent", async ({ page, server }) => {
  const environment = "silent-agent";
  const thinking = { type: "thinking", chars: 0 };
  const hidden = (name: string) => ({ content: [thinking, thinking, { type: "tool_use", name }] });
  const calls = [
    { ...hidden("search"), usage: { cache_read_input_tokens: 120, cache_creation_input_tokens: 48_200 } },
    hidden("read_file"),
    { status: 400, error: { kind: "prefix_binding", hint: "tools_changed" } },
    {
      model: "claude-opus-5",
      content: [{ type: "text", chars: 4 }],
      context_edits: ["clear_tool_uses_20250919"],
      usage: { output_tokens_details: { thinking_tokens: 900 } },
    },
    { model: "claude-opus-5", content: [thinking], cut_off: true },
  ].map((call, index) => ({ ...call, id: `silent/${index}`, time: Date.now() - 3_600_000 + index * 60_000 }));
  await send(server, calls, { environment, conversation: "<i>c-17</i>" });

  await page.goto(conversationLink({ id: "silent/1" }));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<i>c-17</i> Recovered");
  await expect(page.getByText("The last answer's stream was cut off.")).toBeVisible();
  await expect(page.getByRole("list", { name: "Calls in order" }).locator("> li")).toHaveText([
    /Silent for 2 calls From call 1, over 1 min, with 2 hidden updates before search, read_file\..*Cache read 120Cache write 48\.2K/,
    /hidden update.*read_file/,
    /Hint The error says that tools changed/,
    /Model switch: claude-fable-5-1 → claude-opus-5.*Server-side edit clear_tool_uses.*900 thinking tokens billed/,
    /Stream cut off/,
  ]);
  await expectUsableEverywhere(page);

  await page.getByRole("button", { name: /^Call 3/ }).press("Enter");
  await expect(page.getByRole("dialog")).toContainText("silent/2");

  await page.goto(conversationLink({ id: "never-sent" }));
  await expect(page.getByText("This call is not stored.")).toBeVisible();
});

test("a searched conversation's links lead to its cause under any filters, and its title calls decide nothing", async ({
  page,
  server,
}) => {
  const { chat, brokenChat, settle, environment, clock } = agentsFor(server);
  const title = () => chat({ conversation: "titled", service: "titles" }, TITLE).say({ blocks: ["text"] });
  clock.now -= 10 * 86_400_000;
  await title();
  const broken = await brokenChat({ conversation: "titled" });
  await title();
  await settle(1);

  await page.goto(`${conversationLink({ id: broken.answers[2].id })}&account=another&release=9&range=24h`);
  await expect(page.getByText(`support-agent in ${environment}`)).toBeVisible();
  const calls = page.getByRole("list", { name: "Calls in order" });
  await expect(calls.getByText("Helper call to claude-haiku-5-5")).toHaveCount(2);
  await expect(calls).not.toContainText("Model switch");
  await page.getByRole("link", { name: "acme" }).click();
  await expect(page.getByRole("table", { name: "Conversations" })).toContainText("titled");
  const csv = await downloadedText(page.getByRole("link", { name: "Download these conversations as CSV" }));
  expect(csv).toMatch(/\ntitled,.*,broken,system_rerendered,acme,/);

  await page.goBack();
  await page.getByRole("link", { name: "Open the cause" }).click();
  await expect(page.getByRole("link", { name: "1", exact: true }).first()).toBeVisible();
  await expect(page.getByRole("region", { name: "The fix" })).toBeVisible();
});
