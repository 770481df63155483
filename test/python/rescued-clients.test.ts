import { afterAll, beforeAll, test } from "vitest";
import { SNIPPETS } from "@/components/setup/snippets";
import { startSimulator } from "../sdk/support";
import { expectRescuedAndNamed } from "../support/rescued";
import { type Server, startServer } from "../support/server";
import { python } from "./python";

let server: Server;

beforeAll(async () => {
  server = await startServer();
});

afterAll(() => server?.stop());

const TURNS = {
  anthropic: `answer = client.messages.create(model="claude-fable-5-2", max_tokens=1024, system=today, messages=messages)
    messages.append({"role": "assistant", "content": answer.content})`,
  litellm: `import litellm
    history = [*messages, {"role": "system", "content": today}]
    answer = litellm.completion(model="anthropic/claude-fable-5-2", client=client, messages=history)
    messages.append(answer.choices[0].message.model_dump())`,
};

test.each(Object.entries(TURNS))("rescue finishes 20 turns in %s, and the cause is named", async (name, turn) => {
  const { api } = await startSimulator();
  const source = `${SNIPPETS.find(({ id }) => id === `python-${name}`)?.code.replace("my-agent", name)}
messages = []
for day in range(20):
    today = f"It is day {day}."
    messages.append({"role": "user", "content": "Where is my order?"})
    ${turn}`;
  const env = {
    ...{ ANTHROPIC_BASE_URL: api.url, ANTHROPIC_API_BASE: api.url, ANTHROPIC_API_KEY: "made-up" },
    ...{ BINDWATCH_URL: server.url, BINDWATCH_KEY: server.adminKey, BINDWATCH_RESCUE: "1" },
  };
  await python(["-c", source], { env });
  await expectRescuedAndNamed(server, name, "system_rerendered", name);
});
