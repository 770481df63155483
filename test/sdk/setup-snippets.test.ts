/** Set up's TypeScript snippets, each as a program that makes a call. test/frameworks runs those of the frameworks. */

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { LABELS_SNIPPET } from "@/components/setup/snippets";
import { FRAMEWORKS } from "@/domain/fixes/frameworks";
import { buildProduct, ROOT } from "../support/server";
import { LABELLED, snippetsIn, startSetupStage } from "../support/setup-stage";
import { MODEL, params } from "./support";

beforeAll(() => buildProduct("sdk"));

const REQUEST = JSON.stringify(params());
const CREATE = `await client.messages.create(${REQUEST});`;
const CALLS: Record<string, string> = {
  anthropic: CREATE,
  bedrock: CREATE,
  vertex: CREATE,
  converse: `const { ConverseCommand } = await import("@aws-sdk/client-bedrock-runtime");
    const messages = [{ role: "user", content: [{ text: "Hi" }] }];
    await client.send(new ConverseCommand({ modelId: "us.anthropic.${MODEL}", messages }));`,
};
/** Without it, the Vertex client would ask Google for a token. */
const GOOGLE_LOGIN = "authClient: { getRequestHeaders: async () => new Headers() }, ";

async function eventsOf(code: string, call: string | undefined) {
  const { collector, env, http2Url } = await startSetupStage();
  const source = `${code.replace("new AnthropicVertex({ ", `$&${GOOGLE_LOGIN}`)}
    async function runAgent() { ${call} }
    ${LABELS_SNIPPET}`;
  const options = { cwd: ROOT, env: { ...env, AWS_ENDPOINT_URL: http2Url } as any };
  await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", source], options);
  return collector.events;
}

const snippets = snippetsIn("ts").filter(({ id }) => !(id in FRAMEWORKS));

test.each(snippets)("$title reports a labelled call, with the API's report", async ({ id, code }) => {
  expect(await eventsOf(code, CALLS[id])).toMatchObject([{ ...LABELLED, input_transformations: [] }]);
});

test.each(snippets.filter(({ line }) => line))(
  "the line for $title gets toolRunner a report",
  async ({ code, line }) => {
    const run = (added = "") => `await client.beta.messages.toolRunner({ ${added} ...${REQUEST}, tools: [] });`;
    const events = await eventsOf(code, run() + run(line));
    expect(events.map(({ input_transformations }) => input_transformations)).toEqual([undefined, []]);
  },
);
