import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import Anthropic from "@anthropic-ai/sdk";
import { expect, onTestFinished, test } from "vitest";
import { createMonitor } from "@/sdk/index";
import { readExchange } from "@/sdk/read/exchange";
import { freshDatabase } from "../support/database";
import { startIngest } from "../support/events";
import { tablesHolding } from "../support/stored-text";
import { tempFolder } from "../support/temp-folder";
import { params, postInit, startClient, startSimulator } from "./support";

const MARKER = "Zq9Marker";
const CREDENTIAL = `${MARKER}Credential`;
const TOOL = { name: "look_up", description: MARKER, input_schema: { type: "object", properties: { [MARKER]: {} } } };

/** A conversation with the marker in every place that holds something private, plain and streamed, then failing. */
async function converse(monitor: ReturnType<typeof createMonitor>) {
  const { sim, api } = await startSimulator();
  const client = new Anthropic({
    baseURL: `${api.url}/${MARKER}`,
    apiKey: CREDENTIAL,
    defaultHeaders: { cookie: CREDENTIAL },
    defaultQuery: { key: CREDENTIAL },
    maxRetries: 0,
    middleware: [monitor.middleware],
  });
  const media = [
    { type: "image", source: { type: "base64", media_type: "image/png", data: MARKER } },
    { type: "document", title: MARKER, source: { type: "url", url: `https://example.com/${MARKER}` } },
  ];
  const request = params({
    system: MARKER,
    tools: [TOOL],
    thinking: { type: "adaptive", display: "summarized" },
    metadata: { user_id: MARKER },
    stop_sequences: [MARKER],
    mcp_servers: [
      { type: "url", name: "m", url: `https://example.com/${CREDENTIAL}`, authorization_token: CREDENTIAL },
    ],
    messages: [{ role: "user", content: [{ type: "text", text: MARKER }, ...media] }],
  });
  for (const stream of [false, true]) {
    const id = `toolu_${MARKER}${stream}`;
    const blocks = [
      { type: "thinking", thinking: MARKER },
      { type: "text", text: MARKER },
      { type: "tool_use", id, name: TOOL.name, input: { [MARKER]: MARKER } },
    ];
    sim.script({ blocks, headers: { "set-cookie": CREDENTIAL, "anthropic-thinking-prefix-mismatch": `at=${MARKER}` } });
    const { content } = await (stream
      ? client.messages.stream(request).finalMessage()
      : client.messages.create(request));
    const result = { type: "tool_result", tool_use_id: id, content: MARKER };
    request.messages.push({ role: "assistant", content }, { role: "user", content: [result] });
  }
  sim.script({ status: 400, errorMessage: `${MARKER} is bound to a different conversation` });
  await expect(client.messages.create(request)).rejects.toThrow(MARKER);
  const signatures = sim.exchanges.flatMap(
    ({ message }) => message?.content.flatMap((block) => block.signature ?? []) ?? [],
  );
  expect(signatures).toHaveLength(2);
  return { secrets: [MARKER, ...(signatures as string[])], result: await monitor.flush() };
}

test("no prompt, output, tool input, signature, credential or error text is sent or stored", async () => {
  const { db } = await freshDatabase();
  const ingest = await startIngest(db);
  onTestFinished(ingest.close);
  const sent: string[] = [];
  const log = (line: string) => sent.push(line);
  const monitor = createMonitor({ ...ingest, account: "findable", debug: true, log, flushTimeoutMs: 60_000 });
  const { secrets, result } = await converse(monitor);

  expect(result).toEqual({ sent: 3, dropped: 0 });
  expect(sent.join()).toContain("findable");
  expect(await tablesHolding(db, "findable")).toContain("calls");
  for (const secret of secrets) {
    expect(sent.join()).not.toContain(secret);
    expect(await tablesHolding(db, secret)).toEqual([]);
  }
});

test("tool names and the outline can be withheld, and a secret changes every digest", async () => {
  const sentWith = async (options: object) => {
    const { client, events } = await startClient("middleware", options, { seed: 1 });
    await client.messages.create(params({ system: "Be brief", tools: [TOOL] }));
    return (await events())[0];
  };
  const plain = await sentWith({});
  expect(JSON.stringify(plain)).toContain(TOOL.name);
  expect(JSON.stringify(await sentWith({ toolNames: false }))).not.toContain(TOOL.name);
  expect(await sentWith({ outline: false })).not.toHaveProperty("outline");
  const keyed = await sentWith({ digestSecret: MARKER });
  expect(JSON.stringify(keyed)).not.toContain(MARKER);
  for (const part of ["system", "tools", "messages", "response"]) {
    expect(keyed.outline[part]).not.toEqual(plain.outline[part]);
  }
});

test("a capture file holds the calls, no credential, and gives the hook's own events", async () => {
  const captureFile = path.join(tempFolder(), "capture.jsonl");
  const live: any[] = [];
  const log = (line: string) => live.push(...JSON.parse(line.slice(line.indexOf("{"))).events);
  await converse(createMonitor({ url: "", service: "agent", captureFile, debug: true, log }));

  const text = readFileSync(captureFile, "utf8");
  expect(text).toContain(MARKER);
  expect(text).not.toContain(CREDENTIAL);
  expect(statSync(captureFile).mode & 0o077).toBe(0);
  const records = text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(
    records.map((record) => readExchange(record, { time: record.time, labels: record, makeId: () => "made" })),
  ).toEqual(
    live.map(
      ({ reporting_beta: _beta, framework: _framework, first_byte_ms: _first, duration_ms: _duration, ...event }) =>
        event,
    ),
  );
  expect(records).toHaveLength(3);
});

test("a capture file holds no token that resumes a call or redeems a credit", async () => {
  const captureFile = path.join(tempFolder(), "capture.jsonl");
  const answer = { type: "message", content: [], stop_details: { fallback_credit_token: CREDENTIAL } };
  const monitor = createMonitor({ url: "", captureFile, fetch: async () => Response.json(answer) });
  const tokens = { resumption: { type: "enabled", token: CREDENTIAL }, fallback_credit_token: CREDENTIAL };
  await monitor.fetch("http://127.0.0.1/v1/messages", postInit(tokens));
  await monitor.fetch("http://127.0.0.1/model/claude/converse", postInit({ additionalModelRequestFields: tokens }));
  await monitor.flush();
  const text = readFileSync(captureFile, "utf8");
  expect(text.match(/"resumption":\{"type":"enabled"\}/g)).toHaveLength(2);
  expect(text).not.toContain(CREDENTIAL);
});
