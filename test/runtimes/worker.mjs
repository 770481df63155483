import { env } from "cloudflare:workers";
import { createAgent } from "./agent.mjs";

const run = createAgent(env.API_URL, {
  url: env.BINDWATCH_URL,
  key: env.BINDWATCH_KEY,
  waitUntil: env.NO_WAIT && (() => {}),
});

export default { fetch: async (request) => Response.json(await run(await request.json())) };
