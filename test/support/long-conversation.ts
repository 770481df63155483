import { hash } from "node:crypto";
import { outlineOf } from "@/sdk/outline";

/** These break the history on every turn. */
const BREAKING = ["dated prompt", "first message", "window", "dated results"] as const;

/** What the application does to its history before each call. */
export type Habit = "healthy" | "signed URL" | "stripped" | (typeof BREAKING)[number];

const WINDOW_TURNS = 20;
const TOOLS = [{ name: "search" }, { name: "read" }];

let conversations = 0;

const linesOf = (...messages: object[]) => outlineOf({ messages }, undefined)?.messages as string[];

/** As if a user message said how long ago it was written. */
const redated = (line: string, turn: number) =>
  line[0] === "u" ? line.slice(0, 3) + String(turn).padStart(5, "0") + line.slice(8) : line;

/**
 * The events of an endless tool loop under `drop_block`, one a turn. Each message is digested once, which makes
 * thousands of turns affordable where the simulator would not be.
 */
export function* longConversation(habit: Habit, start: number, labels: object = {}) {
  const name = `long-${++conversations}`;
  const token = (seed: string) => hash("sha256", `${name} ${seed}`, "hex").slice(0, 22);
  const history: string[] = [];
  const stale: object[] = [];
  for (let turn = 0; ; turn++) {
    const when = (changing: Habit) => (habit === changing ? turn : 0);
    const picture = { type: "image", source: { type: "url", url: `https://example.test/a?${when("signed URL")}` } };
    const opening = { role: "user", content: [{ type: "text", text: `${name} ${when("first message")}` }, picture] };
    const call = { type: "tool_use", id: `toolu_${token(`call ${turn}`)}`, name: "search", input: { turn } };
    const content = [{ type: "thinking", thinking: "", signature: token(`thinking ${turn}`) }, call];
    const request = { system: `It is ${when("dated prompt")} o'clock.`, tools: TOOLS, messages: [opening] };
    const outline = outlineOf(request, content) as any;
    const kept = habit === "window" ? Math.min(turn, WINDOW_TURNS) : turn;
    outline.messages = outline.messages.concat(history.slice(2 * (turn - kept)));
    if (habit === "dated results") outline.messages = outline.messages.map((line: string) => redated(line, turn));
    const isBroken = BREAKING.some((name) => name === habit) && (habit !== "window" || kept < turn);
    yield {
      id: `msg_01${token(`message ${turn}`)}`,
      request_id: `req_01${token(`request ${turn}`)}`,
      time: new Date(start + turn * 1000).toISOString(),
      model: "claude-opus-5-6",
      conversation: name,
      thinking: { type: "adaptive", block_binding: { prefix_mismatch_behavior: "drop_block" } },
      input_transformations: isBroken ? stale.slice(0, kept) : [],
      content: [
        { type: "thinking", chars: 0 },
        { type: "tool_use", name: "search" },
      ],
      stop_reason: "tool_use",
      usage: { input_tokens: 3, output_tokens: 400, cache_creation_input_tokens: 3000 + 500 * turn },
      outline,
      ...labels,
    };
    const result = { type: "tool_result", tool_use_id: call.id, content: `${turn}` };
    const replayed = habit === "stripped" ? [call] : content;
    history.push(...linesOf({ role: "assistant", content: replayed }, { role: "user", content: [result] }));
    stale.push({
      type: "thinking_dropped",
      path: `messages.${2 * turn + 1}.content.0`,
      reason: "prefix_binding_mismatch",
    });
  }
}
