import { REMOVAL_HINT } from "../../domain/causes/causes";
import { claudeCodeAdvice } from "../../domain/claude-code";
import { causeLink, conversationLink } from "../../domain/page-links";
import { signInAs } from "./sign-in";
import { agentsFor } from "./support/agents";
import { expectAccessible, expectUsableEverywhere } from "./support/checks";
import { expect, test } from "./support/test";

const DATED_PROMPT = { service: "support-agent", cause: "system_rerendered", path: "system.1" } as const;

test("one click leads from the list of causes to the edit and its fix", async ({ page, server }) => {
  const { chat, brokenChat, settle, environment } = agentsFor(server, { release: "1.4.0" });
  const truncated = await chat({ service: "coder" }).turns(3);
  truncated.request.messages.splice(0, 2);
  await truncated.say();
  await (await brokenChat({ release: "1.4.0" })).turns(2);
  await brokenChat({ release: "1.4.0", account: "<b>globex</b>" });
  await settle(3);

  await page.goto(`/causes?environment=${environment}`);
  await expect(page.getByRole("list", { name: "Causes" }).getByRole("listitem")).toHaveText([
    /Since release 1\.4\.0, support-agent rewrites system\.1.*2 breaks, dropped.*2 conversations2 accounts/,
    /coder drops the oldest messages.*1 conversation1 account/,
  ]);
  await expect(page.getByText("0% of replayed thinking blocks had no known origin")).toBeVisible();
  await expectUsableEverywhere(page);

  await page.getByRole("link", { name: "System prompt changed" }).press("Enter");
  const outlines = page.getByRole("table", { name: "Outlines side by side" });
  await expect(outlines.getByRole("row").filter({ hasText: "The edit" })).toHaveText(
    /system\.1 text · 16 chars.*system\.1 text · 17 chars changed, \+1/,
  );
  await expect(page.getByRole("region", { name: "The fix" })).toContainText("conversation.system ??=");
  await expect(page.getByRole("region", { name: "Cost" })).toContainText(/Thinking lost[1-9][\d.K]* tokens/);
  await expectUsableEverywhere(page);

  await page.getByRole("list", { name: "Account" }).getByRole("button", { name: "<b>globex</b>" }).click();
  await expect(page.getByText("in 1 account")).toBeVisible();
  await page.getByRole("link", { name: "Open the conversation" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("History broken");
});

test("a resolved cause survives its own fix, and a later conversation reopens it", async ({ page, server }) => {
  const { chat, brokenChat, settle, environment } = agentsFor(server);
  const running = await brokenChat();
  running.labels.release = "1.1";
  await running.redate("a day");
  await chat({ release: "1.1" }).turns(2);
  await settle(2);

  await page.goto(causeLink({ environment, ...DATED_PROMPT }));
  await page.getByRole("button", { name: "Resolve" }).click();
  await page.getByLabel("The fix went out").selectOption({ index: 1 });
  await expectAccessible(page);
  await page.getByRole("button", { name: "Mark as resolved" }).click();
  await expect(page.getByText("Of 1 conversation begun and continued since, none has had this cause.")).toBeVisible();

  await page.getByRole("link", { name: "All causes" }).click();
  await expect(page.getByText("No open causes in this range")).toBeVisible();

  await brokenChat({ release: "1.1" });
  await settle(3);
  await page.goto(causeLink({ environment, ...DATED_PROMPT }));
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Reopened");
  await expect(page.getByText("Of 2 conversations begun and continued since, 1 had this cause again.")).toBeVisible();

  await page.getByRole("button", { name: "Mark as intended" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Intended");

  await page.getByRole("button", { name: "No longer intended" }).click();
  await expect(page.getByText(/Reopened after the fix of .*, with release 1\.1\./)).toBeVisible();

  await signInAs(page, server, "viewer");
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Reopened");
  await expect(page.getByRole("button", { name: /Resolve|intended/ })).toHaveCount(0);
});

test("a cause's page follows the environment and service that are chosen", async ({ page, server }) => {
  const { chat, brokenChat, settle, environment } = agentsFor(server);
  const staging = agentsFor(server);
  const reworded = await chat({ release: "2.0.0" }).turns(2);
  reworded.labels.release = "2.1.0";
  await reworded.redate();
  await brokenChat({ release: "2.3.0" });
  const staged = await staging.brokenChat({ release: "2.4.0" });
  await settle(2);
  await staging.settle(1);

  await page.goto(causeLink({ environment, ...DATED_PROMPT }));
  await expect(page.getByText("Since release 2.3.0, support-agent")).toBeVisible();
  await page.getByLabel("Environment").selectOption(staging.environment);
  await expect(page.getByText("Since release 2.4.0, support-agent")).toBeVisible();
  await page.getByRole("button", { name: "Mark as intended" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Intended");
  await page.goBack();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("System prompt changed New");

  await page.getByRole("button", { name: "Remove filter Service support-agent" }).click();
  await page.getByRole("list", { name: "Causes" }).getByRole("link", { name: "2 breaks, dropped" }).click();
  await expect(page.getByRole("table", { name: "Calls" }).locator("tbody tr")).toHaveCount(2);

  await page.goto(`${conversationLink(staged.answers[2])}&environment=${environment}`);
  await expect(page).toHaveURL(new RegExp(`environment=${staging.environment}`));
  await page.getByRole("link", { name: "All conversations" }).click();
  await expect(page.getByRole("table", { name: "Conversations" })).toContainText(staged.answers[0].id);
});

test("a refusal has a row, its two outlines, what to do now, a fix for each framework and a status", async ({
  page,
  server,
}) => {
  const { chat, brokenChat, settle, environment } = agentsFor(server);
  const damaged = await chat().turns(2);
  damaged.request.messages[3].content[0].signature = "cut short";
  await (await damaged.say()).send();
  await brokenChat({ service: "claude-code" });
  await settle(1);

  await page.goto(`/causes?environment=${environment}`);
  await expect(page.getByRole("list", { name: "Causes" }).getByRole("listitem")).toHaveText([
    /System prompt changed.*Claude Code's own edit/,
    /Signature changed or lost.*Since release 1\.0, support-agent.*1 fault, refused/,
  ]);
  await page.getByRole("link", { name: "Signature changed or lost" }).press("Enter");
  const outlines = page.getByRole("table", { name: "Outlines side by side" });
  await expect(outlines.getByRole("row").filter({ hasText: "The edit" })).toContainText("messages.3.content.0");
  await expect(page.getByText(/What to do now\. Turn on rescue/)).toBeVisible();
  await page.getByLabel("Framework").selectOption("LiteLLM");
  await expect(page.getByRole("region", { name: "The fix" })).toContainText("litellm.completion(");
  await expectUsableEverywhere(page);
  await page.getByRole("button", { name: "Resolve" }).click();
  await page.getByRole("button", { name: "Mark as resolved" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Resolved");

  await page.goto(causeLink({ environment, ...DATED_PROMPT, service: "claude-code" }));
  const advice = page.getByRole("region", { name: "What to do" });
  await expect(advice).toHaveText(`What to do${claudeCodeAdvice("system_rerendered")}`);
  await page.getByRole("link", { name: "Open the conversation" }).click();
  await expect(page.getByRole("region", { name: "System prompt changed" })).toContainText("Claude Code built this");
});

test("the picker of findings says where it stops", async ({ page, server }) => {
  const { chat, settle } = agentsFor(server);
  const clocked = await chat().say();
  for (let minute = 0; minute < 52; minute++) await clocked.redate(`minute ${minute}`);
  await settle(52);

  await page.goto(conversationLink(clocked.answers[0]));
  await expect(page.getByText("The picker holds the first 50 of 52 findings.")).toBeVisible();
  await expect(page.getByRole("combobox", { name: "Finding" }).getByRole("option")).toHaveCount(50);
});

test("a gateway that removes thinking shows as a hint, and not as a cause", async ({ page, server }) => {
  const { sim, chat, settle, environment } = agentsFor(server);
  const withoutThinking = (turn: any) => ({ ...turn, content: turn.content.filter(({ type }) => type !== "thinking") });
  sim.configure({ rewrite: (request) => ({ ...request, messages: request.messages.map(withoutThinking) }) });
  const agent = chat();
  for (let turn = 0; turn < 3; turn++) await agent.say({ blocks: [...Array(8).fill("thinking"), "tool_use"] });
  await settle(0);

  await page.goto(`/causes?environment=${environment}`);
  await expect(page.getByText("No new breaks in this range")).toBeVisible();
  await expect(page.getByRole("region", { name: REMOVAL_HINT.title })).toContainText(
    /support-agent.*Hint.*2 calls in 1 conversation/,
  );
  await expectUsableEverywhere(page);
});

test("without outlines the page gives hints, and says what is missing", async ({ page, server }) => {
  const { brokenChat, settle, environment } = agentsFor(server, { outline: false });
  await brokenChat({}, { model: "claude-opus-5-6", thinking: { type: "adaptive" } });
  await settle(null);

  await page.goto(`/causes?environment=${environment}`);
  await expect(page.getByText("These calls have no history outline")).toBeVisible();
  await expect(page.getByRole("region", { name: "Mismatches without an outline" })).toContainText(
    "Hint The error says that system changed.",
  );
  await expectUsableEverywhere(page);

  await page.goto(causeLink({ environment, ...DATED_PROMPT }));
  await expect(page.getByText("This service has no such cause in this environment.")).toBeVisible();
  const marked = await server.api("/api/v1/causes/status", {
    method: "PUT",
    json: { environment, ...DATED_PROMPT, status: "resolved" },
  });
  expect(marked.status).toBe(404);
});
