/** The same made-up agent traffic, written in each format. */

import { randomBytes, randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { stringify } from "yaml";

const MODEL = "claude-fable-5-1";
const TURNS = 25;
const ADDRESS = "https://api.anthropic.com/v1/messages";

const id = (bytes = 12) => randomBytes(bytes).toString("base64url");
const prose = (chars: number) => id(chars * 0.6).replace(/.{40}/g, '$& said "so",\n and ');
const TOOLS = Array.from({ length: 10 }, () => ({
  name: id(),
  description: prose(400),
  input_schema: { type: "object" },
}));
const SYSTEM = prose(4_000);

/** Tool loops of 25 turns, whose requests grow from 9 KB to 90 KB. */
function* traffic() {
  for (let time = Date.now() - 86_400_000; ; ) {
    const [session, messages] = [
      randomUUID(),
      [{ role: "user", content: [{ type: "text", text: prose(300) }] }] as any[],
    ];
    for (let turn = 0; turn < TURNS; turn++) {
      const call = { type: "tool_use", id: `toolu_${id()}`, name: TOOLS[0].name, input: { query: prose(100) } };
      const content = [{ type: "thinking", thinking: "", signature: id(450) }, call];
      const usage = { input_tokens: 5, output_tokens: 200 };
      const response = { type: "message", id: `msg_${id()}`, model: MODEL, content, stop_reason: "tool_use", usage };
      const request = { model: MODEL, system: SYSTEM, tools: TOOLS, messages: [...messages] };
      time += 100;
      yield { session, time: new Date(time).toISOString(), request, response, last: turn === TURNS - 1 };
      const result = { type: "tool_result", tool_use_id: call.id, content: prose(2_000) };
      messages.push({ role: "assistant", content }, { role: "user", content: [result] });
    }
  }
}

const line = (value: unknown) => `${JSON.stringify(value)}\n`;

const asChat = ({ role, content: [first, call] }: any) => {
  if (first.type === "tool_result") return { role: "tool", tool_call_id: first.tool_use_id, content: first.content };
  if (!call) return { role, content: first.text };
  const called = { name: call.name, arguments: JSON.stringify(call.input) };
  return { role: "assistant", thinking_blocks: [first], tool_calls: [{ id: call.id, function: called }] };
};

const bedrock = ({ time, request, response }) =>
  line({
    schemaType: "ModelInvocationLog",
    timestamp: time,
    operation: "InvokeModel",
    modelId: `us.anthropic.${MODEL}`,
    input: { inputBodyJson: request },
    output: { outputBodyJson: response },
  });

const harEntry = ({ time, request, response }) => ({
  startedDateTime: time,
  request: { method: "POST", url: ADDRESS, headers: [], postData: { text: JSON.stringify(request) } },
  response: { status: 200, headers: [], content: { text: JSON.stringify(response) } },
});

/** Each gives what one call adds to which file. */
export const WRITERS: Record<string, (call: any, isFirst: boolean) => Record<string, string>> = {
  capture: ({ time, request, response }) => ({ "log.jsonl": line({ time, request, response }) }),
  bedrock: (call) => ({ [`${call.session}.json.gz`]: bedrock(call) }),
  cloudwatch: (call) => ({ "log.jsonl": line({ logEvents: [{ timestamp: 0, message: bedrock(call) }] }) }),
  litellm: ({ time, request: { system, tools, messages }, response }) => ({
    "log.jsonl": line({
      call_type: "acompletion",
      startTime: Date.parse(time) / 1000,
      model: MODEL,
      model_parameters: { tools },
      messages: [{ role: "system", content: system }, ...messages.map(asChat)],
      response: { id: response.id, choices: [{ finish_reason: "tool_calls", message: asChat(response) }] },
    }),
  }),
  har: (call, isFirst) => ({
    "log.har": `${isFirst ? '{\n  "log": { "entries": [' : ","}\n${JSON.stringify(harEntry(call), null, 2).replace(/^/gm, "    ")}`,
  }),
  cassette: ({ session, request, response }) => ({
    [`${session}.yaml`]: `${request.messages.length === 1 ? "interactions:\n" : ""}${stringify([
      {
        request: { method: "POST", uri: ADDRESS, body: JSON.stringify(request) },
        response: { status: { code: 200 }, body: { string: JSON.stringify(response) } },
      },
    ])}`,
  }),
  bodies: ({ time, session, request, response }) => {
    const [request_file, response_file] = [`${response.id}.request.json`, `${response.id}.response.json`];
    const index = line({ timestamp: time, session_id: session, request_file, response_file });
    return { "index.jsonl": index, [request_file]: line(request), [response_file]: line(response) };
  },
  transcript: ({ time, session, request, response }) => {
    const lines = [
      { type: "user", message: request.messages.at(-1) },
      ...response.content.map((block) => ({ type: "assistant", message: { ...response, content: [block] } })),
    ];
    const common = { sessionId: session, timestamp: time };
    return { "log.jsonl": lines.map((one) => line({ ...one, ...common, uuid: randomUUID() })).join("") };
  },
};

/** Writes whole conversations until there are this many bytes, before any gzip. */
export function writeLog(format: string, folder: string, bytes: number): void {
  mkdirSync(folder, { recursive: true });
  let written = 0;
  for (const call of traffic()) {
    for (const [name, text] of Object.entries(WRITERS[format](call, written === 0))) {
      appendFileSync(path.join(folder, name), name.endsWith(".gz") ? gzipSync(text, { level: 1 }) : text);
      written += text.length;
    }
    if (call.last && written >= bytes) break;
  }
  if (format === "har") writeFileSync(path.join(folder, "log.har"), "\n  ] }\n}\n", { flag: "a" });
}
