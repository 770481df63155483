import { sql } from "drizzle-orm";
import { type Database, rows } from "@/db/client";
import { readHeads } from "@/db/diagnosis/lineages";
import { readLinks } from "@/db/diagnosis/links";
import { arrivalOf } from "@/diagnosis/calls/arrival";
import { diagnoseAll } from "@/diagnosis/diagnose-all";
import { diagnoseQueued } from "@/diagnosis/worker";
import { parseEvent } from "@/ingest/parse-event";
import { readExchange } from "@/sdk/read/exchange";
import { REPORTING_BETA, Simulator } from "@/simulator";
import { storeEvents } from "../support/events";

export const tool = (name: string, fields: object = {}) => ({
  name,
  description: `Runs ${name}.`,
  input_schema: { type: "object", properties: { query: { type: "string" } } },
  ...fields,
});
export const text = (words: string) => ({ type: "text", text: words });
export const image = (data: string) => ({ type: "image", source: { type: "base64", media_type: "image/png", data } });
export const isThinking = (block: any) => block.type === "thinking" || block.type === "redacted_thinking";

export const DROP = { type: "adaptive", block_binding: { prefix_mismatch_behavior: "drop_block" } };
export const START = Math.floor(Date.now() / 86_400_000) * 86_400_000 - 86_400_000;

let chats = 0;

/** One conversation with the simulator. A test edits `request` between turns, and reads `events`. */
export class Chat {
  readonly sim: Simulator;
  request: any;
  betas = [REPORTING_BETA, "mid-conversation-system-clear-at-2026-08-21"];
  labels: Record<string, string> = {};
  privacy: { digestSecret?: string; toolNames?: boolean } = {};
  time = START;
  events: any[] = [];
  private readonly name = `chat ${++chats}`;

  constructor(request: object = {}, settings: object = {}) {
    this.sim = new Simulator({ seed: chats, ...settings });
    this.request = {
      model: "claude-opus-5-6",
      max_tokens: 1024,
      thinking: DROP,
      system: [text("You are a support agent."), text("Today is Monday.")],
      tools: [tool("search"), tool("refund")],
      messages: [],
      ...request,
    };
  }

  get messages(): any[] {
    return this.request.messages;
  }

  /** Sends a request, by default the conversation's, and gives the response's body. */
  send(reply?: object, request: object = this.request): any {
    if (reply) this.sim.script(reply);
    this.sim.send(structuredClone(request) as any, this.betas);
    const { status, response } = this.sim.last;
    this.time += 1000;
    const options = { time: new Date(this.time).toISOString(), makeId: () => `${this.name} ${this.time}` };
    this.events.push(readExchange({ request, status, response }, { ...options, labels: this.labels, ...this.privacy }));
    return structuredClone(response);
  }

  /** Appends a user message, and the answer to it if one comes. */
  say(content: unknown = `Question ${this.events.length} of ${this.name}`, blocks: unknown[] = ["thinking", "text"]) {
    this.messages.push({ role: "user", content: typeof content === "string" ? [text(content)] : content });
    return this.answer({ blocks });
  }

  answer(reply: object = { blocks: ["thinking", "text"] }) {
    const response = this.send(reply);
    if (response.content) this.messages.push({ role: "assistant", content: response.content });
    return this;
  }

  /** Two calls and four messages: a question, a tool call, its result and an answer. */
  useTool(result: unknown = `Result ${this.events.length}`) {
    this.say(undefined, ["thinking", "tool_use"]);
    const { id } = this.messages.at(-1).content.at(-1);
    return this.say([{ type: "tool_result", tool_use_id: id, content: result }]);
  }

  turns(count: number) {
    for (let turn = 0; turn < count; turn++) this.say();
    return this;
  }

  stripThinking(messages = this.messages) {
    for (const message of messages) message.content = message.content.filter((block: any) => !isThinking(block));
    return this;
  }
}

export function thread(turns: number, chat = new Chat()) {
  const ask = () => ({ role: "user", content: [text(`Question ${chat.events.length}`)] });
  const reply = { blocks: ["thinking", "text"] };
  chat.messages.push(ask());
  let response = chat.send(reply, { ...chat.request, thread: { type: "create" } });
  for (let turn = 1; ; turn++) {
    chat.messages.push({ role: "assistant", content: response.content });
    if (turn === turns) return chat;
    const { system: _system, tools: _tools, ...rest } = chat.request;
    chat.messages.push(ask());
    const next = { type: "continue", previous_message_id: response.id };
    response = chat.send(reply, { ...rest, messages: chat.messages.slice(-1), thread: next });
  }
}

export function compacted(summarised: number, replaced: number, fields: object = {}) {
  const chat = new Chat().turns(4);
  chat.betas.push("compact-2026-09-04");
  const request = {
    ...chat.request,
    ...fields,
    messages: chat.messages.slice(0, summarised),
    compaction: { type: "summarize" },
  };
  chat.messages.splice(0, replaced, { role: "assistant", content: chat.send(undefined, request).content });
  return chat;
}

export function diagnoseEvents(events: any[]) {
  const arrivals = events.map((event) => {
    const { call, outline } = parseEvent(JSON.parse(JSON.stringify(event))) as any;
    return arrivalOf(call, outline);
  });
  return diagnoseAll(arrivals);
}

/** `call` is an index into `events`. */
export async function findingsOf(events: any[]) {
  return (await diagnoseEvents(events)).findings.map((finding) => ({
    call: events.findIndex(({ id }) => id === finding.call.id),
    cause: finding.cause,
    path: finding.path ?? null,
    stale: finding.staleBlocks,
    stripped: finding.strippedBlocks,
    outcome: finding.outcome,
  }));
}

/** Stores and diagnoses each batch before the next. */
export async function deliver(db: Database, ...batches: any[][]) {
  for (const batch of batches) {
    await storeEvents(db, batch);
    await diagnoseQueued(db, {
      log: {
        error: ({ err }: any) => {
          throw err;
        },
      },
    });
  }
}

/** The stored findings on these events, in the shape of `findingsOf`. */
export async function storedFindings(db: Database, events: any[]) {
  const ids = events.map(({ id }) => id);
  const found = await rows<any>(db, sql`select * from findings where call_id = any(${sql.param(ids)}) order by time`);
  return found.map((row) => ({
    call: ids.indexOf(row.call_id),
    cause: row.cause,
    path: row.path,
    stale: row.newly_stale_blocks,
    stripped: row.stripped_blocks,
    outcome: row.outcome,
  }));
}

/** The names of the lineages that these events are linked into. */
export async function conversationsOf(db: Database, events: any[]) {
  const links = await readLinks(db, { calls: events.map(({ id, time }) => ({ id, time: Date.parse(time) })) });
  const heads = await readHeads(db, new Set(links.map(({ history }) => history)));
  return heads.map(({ label, first }) => label ?? first.id).sort();
}

export const SEEDS = Array.from({ length: Number(process.env.DIAGNOSIS_SEEDS ?? 2) }, (_, index) => index + 1);
