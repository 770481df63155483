/** Set up's Python snippets, each as a program that makes a call. */

import { expect, test } from "vitest";
import { PYTHON_LABELS_SNIPPET } from "@/components/setup/snippets";
import { MODEL } from "../sdk/support";
import { LABELLED, snippetsIn, startSetupStage } from "../support/setup-stage";
import { python } from "./python";

const MESSAGES = `messages=[{"role": "user", "content": "Hi"}]`;
const REQUEST = `model="${MODEL}", max_tokens=1024, ${MESSAGES}`;
const CREATE = `client.messages.create(${REQUEST})`;
const CALLS: Record<string, string> = {
  "python-anthropic": CREATE,
  "python-bedrock": CREATE,
  // Without a token, the client would ask Google for one.
  "python-vertex": `client.access_token = "made-up"; ${CREATE}`,
  "python-boto3": `client.converse(modelId="us.anthropic.${MODEL}", messages=[{"role": "user", "content": [{"text": "Hi"}]}])`,
  "python-litellm": `import litellm; litellm.completion(model="anthropic/${MODEL}", client=client, ${MESSAGES})`,
  "python-openai": `client.chat.completions.create(model="anthropic/${MODEL}", ${MESSAGES})`,
};

async function eventsOf(code: string, call: string | undefined) {
  const { collector, env } = await startSetupStage();
  await python(["-c", `${code}\ndef run_agent():\n    ${call}\n${PYTHON_LABELS_SNIPPET}`], { env });
  return collector.events;
}

const snippets = snippetsIn("py");

test.each(snippets)("$title reports a labelled call", async ({ id, code }) => {
  const report = id === "python-openai" ? {} : { input_transformations: [] };
  expect(await eventsOf(code, CALLS[id])).toMatchObject([{ ...LABELLED, ...report }]);
});

test.each(snippets.filter(({ line }) => line))("the line for $title gets a thread a report", async ({ code, line }) => {
  const run = (added = "") =>
    `client.beta.messages.create(${added} ${REQUEST}, extra_body={"thread": {"type": "create"}})`;
  const events = await eventsOf(code, `${run()}; ${run(line)}`);
  expect(events.map(({ input_transformations }) => input_transformations)).toEqual([undefined, []]);
});
