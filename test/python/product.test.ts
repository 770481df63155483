/** The Python hook as a user meets it: installed by pip from a running server, and reporting to that server. */

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { promisify } from "node:util";
import Anthropic from "@anthropic-ai/sdk";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { PYTHON_LABELS_SNIPPET, SNIPPETS } from "@/components/setup/snippets";
import { pipInstall } from "@/domain/install-commands";
import { DAY_MS, toIso } from "@/domain/time";
import { createMonitor } from "@/sdk/index";
import { Simulator } from "@/simulator";
import { PATIENTLY } from "../support/processes";
import { BIN, cleanEnv, type Server, startServer } from "../support/server";
import { tempFolder } from "../support/temp-folder";
import { python } from "./python";

const MODEL = "claude-fable-5-1";
const installed = tempFolder(afterAll as any);
const sim = new Simulator();
let server: Server;
let api: Awaited<ReturnType<Simulator["listen"]>>;

const settings = () => ({ BINDWATCH_URL: server.url, BINDWATCH_KEY: server.adminKey });

function run(source: string, input: unknown = null) {
  const variables = { PYTHONPATH: installed, ANTHROPIC_BASE_URL: api.url, ANTHROPIC_API_KEY: "k", ...settings() };
  return python(["-c", source], { env: variables, input: JSON.stringify(input), cwd: installed });
}

async function rows(route: string, service: string) {
  const range = `from=${toIso(Date.now() - DAY_MS)}&to=${toIso(Date.now() + DAY_MS)}`;
  return ((await (await server.api(`/api/v1/${route}?${range}&service=${service}`)).json()) as any).rows;
}

beforeAll(async () => {
  [server, api] = await Promise.all([startServer(), sim.listen()]);
  await python(["-m", ...pipInstall(server.url).split(" "), "--isolated", "--no-cache-dir", "--target", installed]);
});

afterAll(() => Promise.all([server?.stop(), api?.close()]));

test("pip installs a typed package that has no dependencies", async () => {
  const source = `
import bindwatch, importlib.metadata as metadata
package = metadata.distribution("bindwatch")
print(bindwatch.__file__, package.requires, package.locate_file("bindwatch/py.typed").exists())`;
  expect(await run(source)).toBe(`${installed}/bindwatch/__init__.py None True\n`);
});

test("pip is told to trust a plain http server on another machine, and no other", () => {
  expect(pipInstall("http://bindwatch.test:4680")).toContain("--trusted-host bindwatch.test:4680 ");
  for (const url of ["https://bindwatch.test", "http://localhost:4680"]) expect(pipInstall(url)).not.toContain("trust");
});

test("with that package, Set up's first Python snippet reports a labelled call", async () => {
  const first = SNIPPETS.find(({ language }) => language === "py")?.code;
  const source = `
import logging
logging.getLogger("bindwatch").warning = print
${first}
def run_agent():
    client.messages.create(model="${MODEL}", max_tokens=1024, messages=[{"role": "user", "content": "Hi"}])
${PYTHON_LABELS_SNIPPET}`;
  expect(await run(source)).toBe("");
  expect(await rows("calls", "my-agent")).toMatchObject([{ account: "acme", environment: "production", status: 200 }]);
});

const CONTINUE = `
import json, sys
from anthropic import Anthropic
from bindwatch import Monitor

task = json.load(sys.stdin)
client = Anthropic(middleware=[Monitor(**task["options"]).middleware])
print(client.messages.create(**task["request"]).to_json())`;

test("a conversation moves between the hooks, and only its one edit is found, by the server and by check", async () => {
  const capture = path.join(tempFolder(), "capture.jsonl");
  const service = "moving";
  const monitor = createMonitor({ url: server.url, key: server.adminKey, service, captureFile: capture });
  const client = new Anthropic({ baseURL: api.url, apiKey: "k", middleware: [monitor.middleware] });
  const tools = [{ name: "search", input_schema: { type: "object", properties: { "😀": { minimum: 1e-7 } } } }];
  const request: any = { model: MODEL, max_tokens: 1024, tools, messages: [{ role: "user", content: "Héllo" }] };
  const viaNode = () => client.messages.create(request).finally(() => monitor.flush());
  const viaPython = async () =>
    JSON.parse(await run(CONTINUE, { options: { service, capture_file: capture }, request }));

  for (const [turn, call] of [viaNode, viaPython, viaNode, viaPython].entries()) {
    if (turn === 3) request.messages[2].content[0].content = "Trimmed";
    sim.script({ blocks: ["thinking", "text", "tool_use"] });
    const { content } = await call();
    const result = { type: "tool_result", tool_use_id: content.at(-1).id, content: "Found" };
    request.messages.push({ role: "assistant", content }, { role: "user", content: [result] });
  }

  await expect.poll(() => rows("causes", service), PATIENTLY).toMatchObject([{ cause: "tool_results_rewritten" }]);
  expect(await rows("metrics", service)).toMatchObject([{ calls: 4, coverage: 1, prefix_mismatch_calls: 1 }]);
  const checked = await promisify(execFile)(process.execPath, [BIN, "check", capture, "--json"]).catch((exit) => exit);
  expect(JSON.parse(checked.stdout).findings).toMatchObject([
    { call: 3, cause: "tool_results_rewritten", path: "messages.2.content.0" },
  ]);
});

const THROUGH_ROUTER = `
import asyncio, json, sys
from litellm import Router

labels = {"x-bindwatch-account": "acme"}
target = {"model": "anthropic/${MODEL}", "api_base": json.load(sys.stdin), "extra_headers": labels}
router = Router(model_list=[{"model_name": "smart", "litellm_params": target}])

async def main():
    messages = [{"role": "user", "content": "Hi"}]
    answer = (await router.acompletion(model="smart", messages=messages)).choices[0].message.model_dump()
    edited = [{"role": "system", "content": "New"}, *messages, answer, {"role": "user", "content": "More"}]
    async for _ in await router.acompletion(model="smart", messages=edited, stream=True):
        pass

asyncio.run(main())`;

test("the proxy behind LiteLLM's router gets the report that LiteLLM would have lost", async () => {
  const args = [BIN, "proxy", "--upstream", api.url, "--port", "0", "--service", "litellm"];
  const proxy = spawn(process.execPath, args, { env: { ...cleanEnv(), ...settings() } });
  onTestFinished(() => void proxy.kill());
  const address = /Forwarding (\S+)/.exec(String((await once(proxy.stdout, "data"))[0]))?.[1];
  sim.script({ blocks: ["thinking", "text"] });
  await run(THROUGH_ROUTER, address);

  await expect.poll(() => rows("causes", "litellm"), PATIENTLY).toMatchObject([{ cause: "system_rerendered" }]);
  expect(await rows("metrics", "litellm")).toMatchObject([{ calls: 2, coverage: 1, prefix_mismatch_calls: 1 }]);
  expect(await rows("calls", "litellm")).toMatchObject([{ account: "acme" }, { account: "acme" }]);
});
