import { type Block, blocksOf, isThinking, type MessageRequest, type Turn } from "@/simulator";
import type { Habit } from "./agent";

function isQuestion(turn: Turn): boolean {
  return turn.role === "user" && blocksOf(turn.content).every((block) => block.type !== "tool_result");
}

/** Changes the blocks that stand before the user's latest question. */
function inEarlierTurns(request: MessageRequest, change: (block: Block) => Block[]): MessageRequest {
  const latest = request.messages.findLastIndex(isQuestion);
  const messages = request.messages.map((turn, index) =>
    index < latest ? { ...turn, content: blocksOf(turn.content).flatMap(change) } : turn,
  );
  return { ...request, messages };
}

/** The messages from the user's second question on, once there is one. */
function afterFirstExchange({ messages }: MessageRequest): Turn[] | undefined {
  const second = messages.findIndex((turn, index) => index > 0 && isQuestion(turn));
  return second < 0 ? undefined : messages.slice(second);
}

/** For the conversations whose luck is at least `from` and under `from + share`. */
export function sometimes(share: number, habit: Habit, from = 0): Habit {
  return (request, moment) => (moment.luck >= from && moment.luck < from + share ? habit(request, moment) : request);
}

export const datesThePrompt: Habit = (request, { time }) => {
  const now = { type: "text", text: `The time is ${new Date(time).toISOString().slice(0, 15)}0 UTC.` };
  return { ...request, system: [...blocksOf(request.system), now] };
};

export const countsTurnsInATool: Habit = (request, { turn }) => ({
  ...request,
  tools: request.tools?.map((tool, index) => (index === 0 ? { ...tool, description: `Review round ${turn}.` } : tool)),
});

export function promptsWith(text: string): Habit {
  return (request) => ({ ...request, system: [{ type: "text", text }] });
}

export const clearsToolResults: Habit = (request) =>
  inEarlierTurns(request, (block) => [block.type === "tool_result" ? { ...block, content: "[cleared]" } : block]);

export const dropsOldMedia: Habit = (request) =>
  inEarlierTurns(request, (block) => (block.type === "image" ? [] : [block]));

export const stripsOldThinking: Habit = (request) =>
  inEarlierTurns(request, (block) => (isThinking(block) ? [] : [block]));

export const damagesSignatures: Habit = (request) =>
  inEarlierTurns(request, (block) => [
    isThinking(block) ? { ...block, signature: String(block.signature).slice(0, 20) } : block,
  ]);

export const rebuildsLastTurn: Habit = (request) => {
  const last = request.messages.findLast((turn) => turn.role === "assistant");
  const content = blocksOf(last?.content).map((block) => (isThinking(block) ? { ...block, thinking: "…" } : block));
  return { ...request, messages: request.messages.map((turn) => (turn === last ? { ...turn, content } : turn)) };
};

export const keepsAWindow: Habit = (request, { turn }) =>
  turn < 3 ? request : { ...request, messages: afterFirstExchange(request) ?? request.messages };

export const summarisesTheStart: Habit = (request, { turn }) => {
  const tail = afterFirstExchange(request);
  const summary = { role: "user", content: "Summary of the conversation so far." };
  return turn < 3 || !tail ? request : { ...request, messages: [summary, ...tail] };
};

/** The reminder rides on the latest question only, so it is gone from the history a turn later. */
export const remindsOnce: Habit = (request, { turn }) => {
  if (turn !== 2) return request;
  const latest = request.messages.findLast(isQuestion);
  const content = [...blocksOf(latest?.content), { type: "text", text: "Reminder: confirm the plan first." }];
  return { ...request, messages: request.messages.map((each) => (each === latest ? { ...each, content } : each)) };
};

export function unlocksTool(name: string): Habit {
  return (request, { turn }) =>
    turn < 2 ? request : { ...request, tools: [...(request.tools ?? []), { name, input_schema: { type: "object" } }] };
}

/** A router that sends every second question to a cheaper model. */
export function downgradesTo(model: string): Habit {
  return (request, { turn }) => (turn % 2 === 0 ? { ...request, model } : request);
}

export const showsUpdates: Habit = (request) => ({ ...request, thinking: { ...request.thinking, display: "updates" } });
