import { fork } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { json } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import { Random, Simulator } from "@/simulator";

const TOOLS = Array.from({ length: 12 }, (_, index) => ({
  name: `tool_${index}`,
  description: "Reads a file of the repository and returns its lines. ".repeat(4),
  input_schema: { type: "object", properties: { path: { type: "string" }, from: { type: "number" } } },
}));

/** A coding agent's tool loop of at least `bytes`, and the simulator's answer to it. */
export function conversation(bytes: number) {
  const [sim, random] = [new Simulator({ seed: 1 }), new Random(1)];
  const messages: object[] = [{ role: "user", content: "Find out why the build fails." }];
  const request = {
    model: "claude-fable-5-1",
    max_tokens: 4096,
    system: "Be careful. ".repeat(300),
    tools: TOOLS,
    messages,
  };
  while (JSON.stringify(request).length < bytes) {
    sim.script({ blocks: ["thinking", "text", "tool_use"] });
    const content = sim.send(request).message?.content ?? [];
    const lines = Array.from({ length: 120 }, () => `  const ${random.token(8)} = read("${random.token(20)}");`);
    const result = { type: "tool_result", tool_use_id: content.at(-1)?.id, content: lines.join("\n") };
    messages.push({ role: "assistant", content }, { role: "user", content: [result] });
  }
  sim.script({ blocks: ["thinking", { type: "text", text: "The build fails on a missing import. ".repeat(100) }] });
  const { message, events = [] } = sim.send({ ...request, stream: true });
  return { request, message, events: events.filter(({ type }) => type !== "ping") };
}

/** Answers each call with the same stream at once, and takes anybody's exports except in an outage. */
export async function startStage(events: { type: string }[]) {
  const outage = { isDown: false };
  /** The calls whose outline came, with a base that came before it. */
  const outlined = new Set<string>();
  const exportedTo = new Set<string>();
  const server = createServer((request, response) => {
    if (outage.isDown) return void response.destroy();
    if (request.url === "/checked/api/v1/events") {
      return void json(request.pipe(createGunzip())).then(({ events }: any) => {
        for (const { id, outline } of events)
          if (outline && (!outline.base || outlined.has(outline.base.id))) outlined.add(id);
        response.end('{"accepted":0}');
      });
    }
    request.resume().on("end", () => {
      if (request.url !== "/v1/messages") {
        exportedTo.add(request.url?.split("?")[0] ?? "");
        return void response.end('{"accepted":0}');
      }
      response.writeHead(200, { "content-type": "text/event-stream" });
      for (const event of events) response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
      response.end();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const stops: (() => void)[] = [];

  async function startService(variant: string) {
    const child = fork(path.join(import.meta.dirname, "service.mjs"), [variant, url], { execArgv: [], env: {} as any });
    const exited = new AbortController();
    child.on("exit", () => exited.abort(`The ${variant} service ended`));
    stops.push(() => child.kill());
    const answer = async (): Promise<any> => (await once(child, "message", { signal: exited.signal }))[0];
    await answer();
    return (task: string, input: object = {}) => {
      child.send({ task, ...input });
      return answer();
    };
  }

  function close() {
    for (const stop of stops) stop();
    server.close().closeAllConnections();
  }
  return { url, exportedTo, outage, outlined, startService, close };
}
