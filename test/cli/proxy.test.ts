import { spawn } from "node:child_process";
import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import path from "node:path";
import { buffer, text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { checkFiles } from "@/cli/check/check-files";
import { SNIPPETS } from "@/components/setup/snippets";
import { REPORTING_BETA } from "@/simulator";
import { drain, gate, params, postInit, serve, startCollector, startSimulator } from "../sdk/support";
import { chatGateway } from "../support/chat-gateway";
import { PATIENTLY } from "../support/processes";
import { BIN, cleanEnv } from "../support/server";
import { tempFolder } from "../support/temp-folder";

function run(args: string[], env: object = {}) {
  const child = spawn(process.execPath, [BIN, "proxy", ...args], { env: { ...cleanEnv(), ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const exited = Promise.all([once(child, "exit"), text(child.stderr)]).then(([[code], stderr]) => ({ code, stderr }));
  return { child, exited };
}

async function startProxy(upstream: string, args: string[] = []) {
  const collector = await startCollector();
  const env = { BINDWATCH_URL: collector.url, BINDWATCH_KEY: collector.key };
  const { child, exited } = run(["--upstream", upstream, "--port", "0", ...args], env);
  const url = /Forwarding (\S+)/.exec(String(await once(child.stdout, "data")))?.[1] as string;
  const client = new Anthropic({ baseURL: url, apiKey: "made-up-secret", maxRetries: 0 });
  /** Stopping delivers every event. */
  function stop() {
    child.kill("SIGTERM");
    return exited;
  }
  return { url, client, collector, stop };
}

/** Without `fetch`, which tidies paths and adds headers. */
async function send(url: string, options: object, body?: string) {
  const [response] = (await once(httpRequest(url, options).end(body), "response")) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

// Builds the command line, if need be, before any test reads its output.
beforeAll(() => once(spawn(process.execPath, [BIN, "proxy", "--help"], { stdio: "ignore" }), "exit").then(() => {}));

test("Set up's command reports a call, and its address has the default port", async () => {
  const code = SNIPPETS.find(({ id }) => id === "proxy")?.code ?? "";
  const flags = /^node cli\/bin\.js proxy --upstream \S+ (.*)$/m.exec(code)?.[1]?.split(" ");
  const { client, collector, stop } = await startProxy((await startSimulator()).api.url, flags);
  await client.messages.create(params());
  await stop();
  expect(collector.events).toMatchObject([{ service: "my-agent", environment: "production", status: 200 }]);
  const port = /^export ANTHROPIC_BASE_URL=http:\/\/127\.0\.0\.1:(\d+)$/m.exec(code)?.[1];
  expect(await text(run(["--help"]).child.stdout)).toMatch(new RegExp(`default:\\s+${port}`));
});

test("forwards and reports plain and streamed calls, with labels from flags and headers", async () => {
  const { sim, api } = await startSimulator();
  const { client, collector, stop } = await startProxy(api.url, ["--service", "agent", "--account", "default"]);
  const { data, response } = await client.messages.create(params()).withResponse();
  expect([data, response.headers.get("x-bindwatch-reported")]).toEqual([sim.last.message, "1"]);
  const headers = { "x-bindwatch-account": Buffer.from("Łódź").toString("latin1"), "X-Bindwatch-Conversation": "c-17" };
  await client.messages.stream(params(), { headers }).finalMessage();
  expect(sim.last.betas).toEqual([REPORTING_BETA]);
  expect(sim.last.request_headers.authorization).toBe("Bearer made-up-secret");
  expect(Object.keys(sim.last.request_headers).filter((name) => name.includes("bindwatch"))).toEqual([]);

  expect(await stop()).toEqual({ code: 0, stderr: "" });
  const shared = { service: "agent", route: new URL(api.url).host, input_transformations: [], stop_reason: "end_turn" };
  expect(collector.events).toMatchObject([
    { ...shared, account: "default" },
    { ...shared, account: "Łódź", conversation: "c-17", streamed: true },
  ]);
  expect(collector.bodies.join()).not.toContain("made-up-secret");
});

test("--rescue answers a stream that the API refused, and says so in a header", async () => {
  const { api } = await startSimulator({ newAccount: true });
  const { client, collector, stop } = await startProxy(api.url, ["--rescue"]);
  const { content } = await client.messages.create(params({ system: "Monday" }));
  const messages = [...params().messages, { role: "assistant", content }, ...params().messages];
  const { data, response } = await client.messages.stream(params({ system: "Tuesday", messages })).withResponse();
  expect((await data.finalMessage()).stop_reason).toBe("end_turn");
  expect(response.headers.get("x-bindwatch-rescue")).toBe("drop_block");
  expect(await stop()).toEqual({ code: 0, stderr: expect.stringContaining("sent on mended") });
  const inOrder = collector.events.toSorted((a, b) => a.time.localeCompare(b.time));
  expect(inOrder).toMatchObject([{ status: 200 }, { status: 400 }, { status: 200, rescue: "drop_block" }]);
});

test("streams without buffering, passes a cancellation on, and passes a broken stream back", async () => {
  const { sim, api } = await startSimulator();
  const { client, collector, stop } = await startProxy(api.url);
  sim.script({ pause: { after: 1, until: gate().until } }, { cut: { after: 4, how: "reset" } });
  for await (const _ of (await client.messages.create(params({ stream: true }))) as any) break;
  await expect.poll(() => sim.last.cancelled, PATIENTLY).toBe(true);
  await expect(drain((await client.messages.create(params({ stream: true }))) as any)).rejects.toThrow();
  await stop();
  expect(collector.events).toHaveLength(2);
  expect(collector.events[0]).toMatchObject({ status: 200, cut_off: true });
});

test("a cancellation before the answer reaches the upstream", async () => {
  const abort = new AbortController();
  const closed = gate();
  const upstream = await serve((_, response) => {
    response.on("close", closed.open);
    abort.abort();
  });
  const { client, collector, stop } = await startProxy(upstream.url);
  await expect(client.messages.create(params(), { signal: abort.signal })).rejects.toThrow(/abort/);
  await closed.until;
  await stop();
  expect(collector.events).toMatchObject([{ status: 0 }]);
});

test("calls work while the Bindwatch server is down and the upstream refuses the beta", async () => {
  const { api } = await startSimulator({ beta: "refused" });
  const { client, collector, stop } = await startProxy(api.url);
  collector.fault = () => "reset";
  for (let call = 0; call < 3; call++) expect((await client.messages.create(params())).stop_reason).toBe("end_turn");
  expect(await stop()).toEqual({ code: 0, stderr: expect.stringContaining("events lost: 3") });
});

test("other traffic passes byte for byte, and a model call among it is reported as unmonitored", async () => {
  const seen: object[] = [];
  const packed = gzipSync("answer");
  const upstream = await serve(async (request, response) => {
    const { method, url, headers } = request;
    seen.push({
      method,
      url,
      body: await text(request),
      headers: { ...headers, host: undefined, connection: undefined },
    });
    if (method === "DELETE") response.writeHead(204).end();
    else
      response.writeHead(302, { location: "/x", "content-encoding": "gzip", "set-cookie": ["a=1", "b=2"] }).end(packed);
  });
  const { url, collector, stop } = await startProxy(`${upstream.url}/gateway/`);
  const headers = { "accept-encoding": "gzip", authorization: "Bearer made-up" };
  expect(await send(`${url}/v1/complete?a=%20`, { method: "POST", headers }, "{ }")).toMatchObject({
    status: 302,
    headers: { location: "/x", "set-cookie": ["a=1", "b=2"] },
    body: packed,
  });
  expect((await send(`${url}/v1/files/1`, { method: "DELETE" })).status).toBe(204);
  expect(seen).toEqual([
    {
      method: "POST",
      url: "/gateway/v1/complete?a=%20",
      body: "{ }",
      headers: { ...headers, "content-length": "3" },
    },
    { method: "DELETE", url: "/gateway/v1/files/1", body: "", headers: {} },
  ]);

  for (const path of ["/../outside", `${upstream.url}/outside`]) expect((await send(url, { path })).status).toBe(400);
  const huge = { method: "POST", headers: { "content-length": 100 * 1024 * 1024 } };
  expect((await send(`${url}/v1/messages`, { ...huge, agent: false }, "{")).status).toBe(413);
  expect(seen).toHaveLength(2);
  await stop();
  expect([collector.events, collector.sender.unmonitored]).toEqual([[], 1]);
});

test("a message's body is forwarded as written, and a compressed answer is still read", async () => {
  const body = '{"model": "claude-fable-5-1", "messages": [], "temperature": 1.0, "n": 12345678901234567890}';
  const upstream = await serve(async (request, response) => {
    const message = { type: "message", id: "msg_1", content: [{ type: "text", text: await text(request) }] };
    response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(JSON.stringify(message)));
  });
  const { url, collector, stop } = await startProxy(upstream.url);
  const answer: any = await (await fetch(`${url}/v1/messages`, { method: "POST", body })).json();
  expect(answer.content[0].text).toBe(body);
  await stop();
  expect(collector.events).toMatchObject([{ id: "msg_1", status: 200 }]);
});

test("an upstream that does not answer is a 502 in the API's format", async () => {
  const upstream = await serve((_, response) => void response.destroy());
  const { url, collector, stop } = await startProxy(upstream.url);
  const response = await fetch(`${url}/v1/messages`, postInit());
  expect([response.status, await response.json()]).toEqual([
    502,
    {
      type: "error",
      error: { type: "api_error", message: "bindwatch proxy: the upstream did not answer (ECONNRESET)" },
    },
  ]);
  await stop();
  expect(collector.events).toMatchObject([{ status: 0 }]);
});

test("the proxy answers for its own health, without the upstream or the server", async () => {
  const upstream = await serve((_, response) => void response.destroy());
  const { url, collector, stop } = await startProxy(upstream.url);
  const response = await fetch(`${url}/bindwatch/health?probe=1`);
  expect([response.status, await response.json()]).toEqual([200, { status: "ok" }]);
  await stop();
  expect(collector.events).toEqual([]);
});

test("headers give a call its user, trace and trigger, and Claude Code's give its session and version", async () => {
  const { api, sim } = await startSimulator();
  const { client, collector, stop } = await startProxy(api.url);
  const trace = "4bf92f3577b34da6a3ce929d0e0e4736";
  const claudeCode = { "user-agent": "claude-cli/2.1.358 (external, cli)", "x-claude-code-session-id": "session-1" };
  for (const headers of [
    { "x-bindwatch-user": "u-1", "x-bindwatch-trace-id": "t-1", "x-bindwatch-trigger": "interjection" },
    { traceparent: `00-${trace}-00f067aa0ba902b7-01` },
    claudeCode,
    { ...claudeCode, "x-bindwatch-release": "7", "x-bindwatch-conversation": "own" },
  ]) {
    await client.messages.create(params(), { headers });
  }
  await stop();
  expect(collector.events).toMatchObject([
    { user: "u-1", trace_id: "t-1", trigger: "interjection" },
    { trace_id: trace, trigger: "user" },
    { release: "2.1.358", conversation: "session-1" },
    { release: "7", conversation: "own" },
  ]);
  expect(JSON.stringify(sim.capture())).not.toContain("x-bindwatch");
});

test.each(["openrouter", "litellm"] as const)("the openai client's calls through %s are read", async (style) => {
  const { sim } = await startSimulator();
  const gateway = await serve(chatGateway(sim, style));
  const captureFile = path.join(tempFolder(), "capture.jsonl");
  const { url, collector, stop } = await startProxy(gateway.url, ["--capture-file", captureFile]);
  const { completions } = new OpenAI({ baseURL: `${url}/v1`, apiKey: "made-up", maxRetries: 0 }).chat;
  const model = "anthropic/claude-opus-5.6";
  const messages: any[] = [{ role: "user", content: "One" }];
  messages.push((await completions.create({ model, messages })).choices[0]?.message, { role: "user", content: "Two" });
  let streamed = "";
  for await (const chunk of await completions.create({ model, messages, stream: true })) {
    streamed += chunk.choices[0]?.delta.content ?? "";
  }
  expect(streamed).toBe(sim.last.message?.content.at(-1)?.text);
  messages[0].content = "Edited";
  await expect(completions.create({ model, messages })).rejects.toMatchObject({ status: 400 });
  await stop();
  expect(collector.events).toMatchObject([{ status: 200 }, { streamed: true }, { error: { kind: "prefix_binding" } }]);
  const { findings } = await checkFiles([captureFile]);
  expect(findings).toMatchObject([{ cause: "first_message_rewritten", outcome: "rejected" }]);
});

test("a wrong call gets one line and exit code 2", async () => {
  const taken = await serve(() => {});
  const env = { BINDWATCH_URL: taken.url, BINDWATCH_KEY: "test-key" };
  const cases: [string[], object, string][] = [
    [[], env, "--upstream"],
    [["--upstream", "127.0.0.1"], env, "http:// or https://"],
    [["--upstream", taken.url.replace("//", "//user:hunter2@")], env, "user name or password"],
    [["--upstream", taken.url], {}, "BINDWATCH_URL"],
    [["--upstream", taken.url, "--port", String(taken.port)], env, "already in use"],
  ];
  for (const [args, variables, message] of cases) {
    const { code, stderr } = await run(args, variables).exited;
    expect([code, stderr.trim().split("\n")]).toEqual([2, [expect.stringContaining(message)]]);
    expect(stderr).not.toContain("hunter2");
  }
});
