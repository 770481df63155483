import { hash, randomUUID } from "node:crypto";
import { Simulator } from "@/simulator";
import { SECRET } from "./support";

const sorted = (_key, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
const hashOf = (message) => hash("sha256", JSON.stringify(message, sorted));

const SYSTEM = [{ type: "text", text: SECRET }];
const ATTRIBUTION = { type: "text", text: "x-anthropic-billing-header: cc_version=2.1.358.75c; cc_entrypoint=cli;" };
const TOOLS = [{ name: "Read", description: "Reads", input_schema: { type: "object" } }];

/** Talks to the simulator, and writes a transcript with the kinds of line that Claude Code 2.1.358 was seen to write. */
export class Recorder {
  readonly sim = new Simulator();
  readonly lines: any[] = [];
  readonly messages: any[] = [];
  private readonly written = new Set<string>();
  private last?: { id: string; hashes: string[] };

  constructor(private readonly model = "claude-opus-5-5") {
    this.write({ type: "api-request-shape", shapeHash: "shape", shape: { system: SYSTEM, tools: TOOLS } });
  }

  write(line: object) {
    const timestamp = new Date(Date.now() - 5_000).toISOString();
    this.lines.push({ uuid: randomUUID(), sessionId: "session-1", version: "2.1.358", timestamp, ...line });
    return this;
  }

  say(text = SECRET) {
    this.keep({ role: "user", content: [{ type: "text", text }] });
    return this.write({ type: "user", message: { role: "user", content: text } });
  }

  /** Each result has a line of its own, in the order in which the tools ended. */
  answerTools() {
    const calls = this.messages.at(-1).content.filter(({ type }) => type === "tool_use");
    const content = calls.map(({ id }) => ({ tool_use_id: id, type: "tool_result", content: `é ${SECRET}` }));
    for (const block of content.toReversed()) this.write({ type: "user", message: { role: "user", content: [block] } });
    this.keep({ role: "user", content });
    return this;
  }

  send(reply = {}) {
    const hashes = this.messages.map(hashOf);
    for (const [index, hash] of hashes.entries()) {
      if (!this.written.has(hash)) this.write({ type: "api-request-blob", hash, message: this.messages[index] });
      this.written.add(hash);
    }
    const [id, keep] = [randomUUID(), hashes.findIndex((hash, index) => hash !== this.last?.hashes[index])];
    const params = { model: this.model, thinking: { type: "adaptive", display: "omitted" } };
    const kept = keep < 0 ? hashes.length : keep;
    const history = { base: this.last?.id, keep: kept, tail: hashes.slice(kept) };
    this.write({ type: "api-request", id, shapeHash: "shape", params, ...history });
    this.last = { id, hashes };

    this.sim.script(reply);
    const request = { ...params, system: [ATTRIBUTION, ...SYSTEM], tools: TOOLS, messages: this.messages };
    const { message, status, response, response_headers } = this.sim.send(request);
    const requestId = response_headers["request-id"];
    if (!message) {
      const local = {
        id: randomUUID(),
        model: "<synthetic>",
        content: `API Error: ${status} ${JSON.stringify(response)}`,
      };
      return this.write({ type: "assistant", isApiErrorMessage: true, requestId, message: local });
    }
    for (const block of message.content) {
      this.write({ type: "assistant", requestId, requestRef: id, message: { ...message, content: [block] } });
    }
    this.keep({ role: "assistant", content: message.content });
    return this;
  }

  private keep(message: object) {
    this.messages.push(message);
    this.written.add(hashOf(message));
  }
}

/** Parallel tool calls, and a reminder that is sent once and then removed. */
export function sessionWithEdit(model?: string) {
  const session = new Recorder(model).say().send({ blocks: ["thinking", "tool_use", "tool_use"] });
  session.answerTools().messages.push({ role: "system", content: "Remember" });
  session.send({ blocks: ["thinking", "text"] }).messages.splice(3, 1);
  return session.say("More").send({ blocks: ["thinking", "text"] });
}
