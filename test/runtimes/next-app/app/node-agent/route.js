import { createAgent } from "../../../agent.mjs";

const run = createAgent(process.env.API_URL);

export async function POST(request) {
  return Response.json(await run(await request.json()));
}
