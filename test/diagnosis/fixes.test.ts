import Anthropic from "@anthropic-ai/sdk";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { CAUSE_DESCRIPTIONS, CAUSES, type Cause } from "@/domain/causes/causes";
import { createMonitor } from "@/sdk/index";
import { Simulator } from "@/simulator";
import { startCollector } from "../sdk/support";
import { findingsOf, text, tool } from "./support";

const TURNS = 5;
const MODEL = "claude-opus-5-6";
const AsyncFunction = (async () => {}).constructor as new (...source: string[]) => (...values: unknown[]) => unknown;

/** An application whose prompt, tools, pictures and route change on every turn, given as the names that examples use. */
async function application(cause: Cause) {
  let turn = 0;
  const unsigned = { blocks: [{ type: "thinking", signature: "" }, "text"] };
  const callsTool = { blocks: ["thinking", "tool_use"] };
  const reply = { arrived_unsigned: unsigned, tool_results_rewritten: callsTool }[cause as string];
  const sim = new Simulator({ media: (url) => `${url} at turn ${turn}`, reply: () => reply });
  const collector = await startCollector();
  const { url, key } = collector;
  const monitors: ReturnType<typeof createMonitor>[] = [];
  let time = Date.now() - 60_000;
  const monitored = (options: object) => {
    const monitor = createMonitor({ ...options, now: () => ++time });
    monitors.push(monitor);
    return monitor;
  };
  class Client extends Anthropic {
    constructor(options: object) {
      super({ apiKey: "any", baseURL: "http://127.0.0.1", fetch: sim.fetch, maxRetries: 0, ...options });
    }
  }
  const { middleware } = monitored({ url, key });
  const clientOf = (backend: string) =>
    new Client({
      middleware: [middleware],
      fetch: (...call: [string]) => [sim.configure({ backend }), sim.fetch(...call)][1],
    });
  const kept = { messages: [] as any[], conversation: {}, clients: { east: clientOf("east"), west: clientOf("west") } };

  const names = () => ({
    ...kept,
    client: kept.clients.east,
    unmonitored: new Client({}),
    params: { model: MODEL, max_tokens: 1024, tool_choice: { type: "none" } },
    turn,
    question: `Question ${turn}`,
    today: `day ${turn}`,
    context: `Context ${turn}`,
    reminder: `Reminder ${turn}`,
    renderSystemPrompt: () => `It is day ${turn}.`,
    buildTools: () => [tool("search", { description: `Searches on day ${turn}.` })],
    search: tool("search"),
    refund: tool("refund"),
    refundJustAllowed: turn === 2,
    tooLong: turn >= 2,
    keepFrom: kept.messages.length - 2,
    screenshot: Buffer.from(`screen ${turn}`),
    downscale: async (png: Buffer) => png.subarray(1),
    imageUrl: "https://example.test/chart.png",
    download: async () => Buffer.from(`chart ${turn}`),
    toolUseId: kept.messages.at(-1)?.content.at(-1).id ?? "toolu_first",
    output: "row ".repeat(10_000),
    pickRoute: () => (turn % 2 ? "west" : "east"),
    createMonitor: monitored,
    Anthropic: Client,
    url,
    key,
    text,
  });

  return {
    sim,
    messages: kept.messages,
    /** Runs the code once for each turn, or until the API refuses it, and gives the causes found. */
    async run(code: string) {
      const body = transformSync(`{${code}\n}`, { loader: "ts" }).code;
      try {
        for (; turn < TURNS; turn++) await new AsyncFunction(...Object.keys(names()), body)(...Object.values(names()));
      } catch (error) {
        if (!(error instanceof Anthropic.BadRequestError)) throw error;
      }
      await Promise.all(monitors.map((monitor) => monitor.flush()));
      return findingsOf(collector.events).map((finding) => finding.cause);
    },
  };
}

const ASK = `messages.push({ role: "user", content: [text(question)] });`;
const SEND = `const response = await client.beta.messages.create({ ...params, messages });
messages.push({ role: "assistant", content: response.content });`;
const lateEdit = (edit: string) => `if (turn === 3) { ${edit} } ${ASK}`;

/** For each kind of fix, the mistake that it replaces, in the same application. */
const MISTAKES: Partial<Record<Cause, string>> = {
  system_and_tools_changed: `params = { ...params, system: renderSystemPrompt(), tools: buildTools() }; ${ASK}`,
  system_rerendered: `params.system = renderSystemPrompt(); ${ASK}`,
  tool_set_changed: `params.tools = turn < 2 ? [search] : [search, refund]; ${ASK}`,
  tool_schema_changed: `params.tools = buildTools(); ${ASK}`,
  rolling_truncation: `if (tooLong) messages.splice(0, keepFrom); ${ASK}`,
  media_stripped: `messages[0]?.content.pop();
    messages.push({ role: "user", content: [text(question), { type: "image", source: { type: "base64", data: "AA" } }] });`,
  tool_results_rewritten: `if (turn === 3) messages[2].content[0].content = "[cleared]";
    messages.push({ role: "user", content: [{ type: "tool_result", tool_use_id: toolUseId, content: output }] });`,
  first_message_rewritten: `${ASK} messages[0].content = [text(context)];`,
  history_block_stripped: `messages.at(-2)?.content.splice(turn > 1 ? 1 : 2);
    messages.push({ role: "user", content: [text(question), text(reminder)] });`,
  predecessor_missing: lateEdit("messages[3].content.shift();"),
  signature_changed: lateEdit("messages[3].content[0].signature = 'cut';"),
  outside_client: `messages.push({ role: "user", content: [{ type: "image", source: { type: "url", url: imageUrl } }] });`,
  unknown: `client = turn === 0 ? unmonitored : client; params.system = renderSystemPrompt(); ${ASK}`,
  arrived_unsigned: ASK,
  refused_unchanged: `client = clients[pickRoute()]; ${ASK}`,
};

test.each(Object.entries(MISTAKES))("the application shows %s without the fix", async (cause, mistake) => {
  const app = await application(cause as Cause);
  // Both clients must be on one backend, or the second call is refused before its prefix is checked.
  app.sim.configure({ backend: "east" });
  expect(await app.run(mistake + SEND)).toEqual([cause]);
});

test("every example has such a mistake", () => {
  const examples = (causes: readonly string[]) => new Set(causes.map((cause) => CAUSE_DESCRIPTIONS[cause].example));
  expect(examples(Object.keys(MISTAKES))).toEqual(examples(CAUSES));
});

test.each(CAUSES)("the example for %s runs as shown, and breaks nothing", async (cause) => {
  const app = await application(cause);
  expect(await app.run(CAUSE_DESCRIPTIONS[cause].example)).toEqual([]);
  expect(app.sim.exchanges.filter(({ request }) => !request.compaction)).toHaveLength(TURNS);
  for (const { status, verdict } of app.sim.exchanges) expect([status, verdict.stale]).toEqual([200, []]);
  expect(JSON.stringify(app.sim.last.request).includes('"signature"')).toBe(cause !== "arrived_unsigned");
});

test("the compaction example keeps the history when a summary fails", async () => {
  const app = await application("rolling_truncation");
  app.sim.configure({ reply: ({ compaction }) => (compaction ? { blocks: [] } : undefined) });
  expect(await app.run(CAUSE_DESCRIPTIONS.rolling_truncation.example)).toEqual([]);
  expect(app.messages).toHaveLength(2 * TURNS);
});
