/** A service on the built package and the real client, written with web APIs alone so that every runtime can run it. */
import Anthropic from "@anthropic-ai/sdk";
import { createMonitor } from "../../sdk/dist/index.js";

/** Call it while the module loads, as a service would. */
export function createAgent(api, options) {
  const monitor = createMonitor({ digestSecret: "a-secret", ...options });
  const settings = { baseURL: api, apiKey: "made-up", maxRetries: 0 };
  const clients = {
    middleware: new Anthropic({ ...settings, middleware: [monitor.middleware] }),
    fetch: new Anthropic({ ...settings, fetch: monitor.fetch }),
  };
  // The hook knows some of it from one call to the next, and must see that the start of a long message has changed.
  const paramsOf = (way) => ({
    model: "claude-fable-5-1",
    max_tokens: 1024,
    messages: ["user", "assistant", "user", "assistant", "user"].map((role, at) => ({
      role,
      content: (at === 1 ? way.padEnd(8) : "") + "Grüße 👋".repeat(5_000),
    })),
  });
  const ways = {
    plain: async (client, params) => (await client.messages.create(params)).content,
    stream: async (client, params) => (await client.messages.stream(params).finalMessage()).content,
    failure: (client, params) => client.messages.create(params).catch((error) => error.status),
    async abort(client, params) {
      for await (const event of await client.messages.create({ ...params, stream: true })) return event.type;
    },
  };

  return async ({ hook = "middleware", way = "plain", account, flush }) => {
    const answer = await monitor.withLabels({ account }, () => ways[way](clients[hook], paramsOf(way)));
    return { answer, flushed: flush ? await monitor.flush() : undefined };
  };
}
