import { randomInt } from "node:crypto";
import Anthropic from "@anthropic-ai/sdk";
import { createMonitor, type LabelValues, type MonitorOptions } from "@/sdk/index";
import { Simulator } from "@/simulator";
import type { Reply } from "@/simulator/settings";

export const DROP_BLOCK = { type: "adaptive", block_binding: { prefix_mismatch_behavior: "drop_block" } };
export const systemOn = (day: string) => [
  { type: "text", text: "You are a support agent." },
  { type: "text", text: `Today is ${day}.` },
];

/** The real client and hook against the simulator, on a clock that begins six hours ago and gains a second a call. */
export function startAgents(options: MonitorOptions, seed: string | number = randomInt(2 ** 31)) {
  const clock = { now: Date.now() - 6 * 3_600_000 };
  const sim = new Simulator({ seed });
  const monitor = createMonitor({ fetch: sim.fetch, now: () => clock.now, flushTimeoutMs: 60_000, ...options });
  const client = new Anthropic({ apiKey: "made-up", baseURL: "http://127.0.0.1", maxRetries: 0, fetch: monitor.fetch });
  let questions = 0;

  /** A test edits `labels` and `request` between turns. */
  function chat(labels: LabelValues = {}, fields: object = {}) {
    const request: any = {
      model: "claude-fable-5-1",
      max_tokens: 1024,
      thinking: DROP_BLOCK,
      cache_control: { type: "ephemeral" },
      system: systemOn("Monday"),
      tools: ["search", "refund"].map((name) => ({ name, input_schema: { type: "object" } })),
      messages: [],
      ...fields,
    };
    const self = {
      labels: { account: "acme", service: "support-agent", release: "1.0", ...labels },
      request,
      headers: {} as Record<string, string>,
      /** Each answer, or the error in its place. */
      answers: [] as any[],

      async send(reply: Reply = { blocks: ["thinking", "text"] }) {
        clock.now += 1000;
        sim.configure({ reply: () => reply });
        const answer: any = await monitor
          .withLabels(self.labels, () => client.beta.messages.create(request, { headers: self.headers }))
          .catch((error) => (error instanceof Anthropic.APIError ? error : Promise.reject(error)));
        if (answer.content) request.messages.push({ role: "assistant", content: answer.content });
        self.answers.push(answer);
        return self;
      },

      /** Adds the user's next message, or the result of the open tool call. */
      say(reply?: Reply) {
        const open = request.messages.at(-1)?.content.at(-1);
        const content =
          open?.type === "tool_use"
            ? { type: "tool_result", tool_use_id: open.id, content: `Result ${++questions}` }
            : { type: "text", text: `Question ${++questions}` };
        request.messages.push({ role: "user", content: [content] });
        return self.send(reply);
      },

      async turns(count: number) {
        for (let turn = 0; turn < count; turn++) await self.say();
        return self;
      },

      /** Changes the date in the system prompt, and goes on. */
      redate(day = "Tuesday", reply?: Reply) {
        request.system = systemOn(day);
        return self.say(reply);
      },

      stripThinking() {
        for (const message of request.messages) {
          message.content = message.content.filter((block: any) => block.type !== "thinking");
        }
        return self;
      },
    };
    return self;
  }

  /** Two good turns, then one with another date. */
  async function brokenChat(labels: LabelValues = {}, fields: object = {}) {
    return (await chat(labels, fields).turns(2)).redate();
  }

  return { sim, clock, chat, brokenChat, flush: monitor.flush };
}
