import Anthropic from "@anthropic-ai/sdk";
import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { CAUSES, type Cause } from "@/domain/causes/causes";
import { COMPACT_ON_DEMAND } from "@/domain/fixes/examples";
import { fixFor } from "@/domain/fixes/fix";
import { BETTER_FIXES, EXAMPLES } from "@/domain/fixes/sdk-fixes";
import { situationOf } from "@/domain/fixes/situation";
import { createMonitor } from "@/sdk/index";
import { type Platform, Simulator } from "@/simulator";
import { findingsOf, text, tool } from "../../diagnosis/support";
import { startCollector } from "../../sdk/support";

const TURNS = 5;
const MODEL = "claude-opus-5-5";
const AsyncFunction = (async () => {}).constructor as new (...source: string[]) => (...values: unknown[]) => unknown;

/** An application whose prompt, tools, pictures and route change on every turn, given as the names that examples use. */
async function application(cause: Cause, platform: Platform = "api", fields: object = {}) {
  let turn = 0;
  const unsigned = { blocks: [{ type: "thinking", signature: "" }, "text"] };
  const callsTool = { blocks: ["thinking", "tool_use"] };
  const reply = { tool_results_rewritten: callsTool, thinking_misused: callsTool }[cause as string];
  const sim = new Simulator({ platform, newAccount: true, media: (url) => `${url} at turn ${turn}` });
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
      fetch: (...call: [string]) => {
        const losesSignatures = cause === "arrived_unsigned" && backend !== "direct";
        const cut = cause === "cut_off_turn_replayed" && turn === 2 ? { cut: { after: 3 } } : undefined;
        sim.configure({ backend, reply: () => (losesSignatures ? unsigned : (cut ?? reply)) });
        return sim.fetch(...call);
      },
    });
  const kept = {
    messages: [] as any[],
    conversation: {},
    clients: { east: clientOf("east"), west: clientOf("west"), direct: clientOf("direct") },
  };

  const names = () => ({
    ...kept,
    client: kept.clients.east,
    unmonitored: new Client({}),
    params: { model: MODEL, max_tokens: 1024, tool_choice: { type: "none" }, ...fields },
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
    chooseThinking: () => ({ type: turn < 2 ? "adaptive" : "disabled" }),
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
      for (; turn < TURNS && sim.exchanges.at(-1)?.status !== 400; turn++) {
        try {
          await new AsyncFunction(...Object.keys(names()), body)(...Object.values(names()));
        } catch (error) {
          if (sim.last.status === 200 && sim.last.events?.length !== 3) throw error;
        }
      }
      await Promise.all(monitors.map((monitor) => monitor.flush()));
      return (await findingsOf(collector.events)).map((finding) => finding.cause);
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
  cut_off_turn_replayed: `if (turn === 2) {
      ${ASK}
      const stream = client.beta.messages.stream({ ...params, messages });
      let content;
      await stream.on("streamEvent", (_, snapshot) => (content = snapshot.content)).done().catch(() => {});
      messages.push({ role: "assistant", content });
    } ${ASK}`,
  thinking_misused: `params.thinking = chooseThinking();
    messages.push({ role: "user", content: [{ type: "tool_result", tool_use_id: toolUseId, content: output }] });`,
  refused_unchanged: `client = clients[pickRoute()]; ${ASK}`,
};

test.each(Object.entries(MISTAKES))("the application shows %s without the fix", async (cause, mistake) => {
  const app = await application(cause as Cause);
  // Both clients must be on one backend, or the second call is refused before its prefix is checked.
  app.sim.configure({ backend: "east" });
  const found = await app.run(mistake + SEND);
  expect(found).toEqual([cause]);
});

test("every example has such a mistake", () => {
  const examples = (causes: readonly string[]) => new Set(causes.map((cause) => EXAMPLES[cause]));
  expect(examples(Object.keys(MISTAKES))).toEqual(examples(CAUSES));
});

const HOSTS: [string, Platform][] = [
  ["api.anthropic.com", "api"],
  ["bedrock-mantle.us-east-1.api.aws", "bedrock_mantle"],
  ["bedrock-runtime.us-east-1.amazonaws.com", "bedrock_converse"],
  ["us-east5-aiplatform.googleapis.com", "vertex"],
  ["acme.services.ai.azure.com", "foundry"],
];

async function expectNoFault(cause: Cause, code: string, platform?: Platform, fields?: object) {
  const app = await application(cause, platform, fields);
  expect(await app.run(code)).toEqual([]);
  expect(app.sim.exchanges.length).toBeGreaterThanOrEqual(TURNS);
  for (const { status, verdict } of app.sim.exchanges) expect([status, verdict.stale]).toEqual([200, []]);
  expect(app.sim.exchanges.some(({ request }) => JSON.stringify(request).includes('"signature"'))).toBe(true);
}

test.each(CAUSES)("the example for %s runs as shown on the barest platform, and raises no cause", (cause) =>
  expectNoFault(cause, fixFor(cause).code, "bedrock_converse"),
);

describe.each([...new Set(BETTER_FIXES.flatMap(({ causes }) => causes))])("the fix for %s", (cause) => {
  test.each(HOSTS)("suits %s", (route, platform) =>
    expectNoFault(cause, fixFor(cause, situationOf({ route }, "rejected")).code, platform),
  );

  test("suits a thread", () => {
    const { code } = fixFor(cause, situationOf({ route: "api.anthropic.com", thread: true }, "rejected"));
    return expectNoFault(cause, code, "api", { thread: { type: "create" } });
  });

  test("suits a model without system-role messages", () => {
    const { code } = fixFor(cause, situationOf({ route: "api.anthropic.com" }, "accepted"));
    return expectNoFault(cause, code, "api", { model: "claude-sonnet-5" });
  });
});

test("the Claude API is offered each better fix, and a framework none", () => {
  const situation = situationOf({ route: "api.anthropic.com" }, "rejected");
  for (const { causes, text } of BETTER_FIXES) {
    expect(fixFor(causes[0] as Cause, situation).text).toContain(text);
    expect(fixFor(causes[0] as Cause, situation, "litellm").text).not.toContain(text);
  }
});

test.each([EXAMPLES.rolling_truncation, COMPACT_ON_DEMAND])(
  "a summary that fails replaces nothing",
  async (example) => {
    const app = await application("rolling_truncation");
    app.sim.script({}, {}, ...[2, 3, 4].flatMap(() => [{ blocks: [] }, {}]));
    expect(await app.run(example.typescript)).toEqual([]);
    expect(app.messages).toHaveLength(2 * TURNS);
  },
);
