import type { Call, RemovalHint } from "../calls/call";
import type { Position } from "../calls/summary";
import { isThinking, type Message } from "../history/message";

/** Less thinking than this is lost in the noise of what else a turn adds. */
const LEAST_THINKING_TOKENS = 200;
/** No tokeniser gets by with fewer tokens than this for so many characters. */
const MOST_CHARS_PER_TOKEN = 10;
/** From version 5.1 on, every family keeps thinking. Some older models do too, which only costs a hint. */
const KEEPS_THINKING = /^claude-[a-z]+-(?:5-[1-9]|[6-9]|\d\d)/;

/** The usage of an answer with server tools, a fallback or a compaction covers several passes over the input. */
const isOnePass = ({ written }: Message): boolean =>
  written.every((block) => isThinking(block) || block.kind === "text" || block.kind === "tool_use");

const onlyAnswersTools = ({ message }: Position): boolean =>
  message.content.every(({ kind }) => kind === "tool_result");

/** Whether the API itself had no reason to read less of the second request than the first one and its answer. */
function mustGrow(parent: Call, [answer, ...added]: readonly Position[]): boolean {
  if (!answer?.message.thinking.length || !isOnePass(answer.message)) return false;
  // A reminder with `clear_at` leaves the input at the next user message.
  if (parent.request.endsInSystem || added.some(({ message }) => message.role !== "user")) return false;
  // Older models forget a turn's thinking once the user speaks again, but never inside a tool loop.
  return KEEPS_THINKING.test(parent.source.model) || added.every(onlyAnswersTools);
}

/** Compares a call's input with that of the parent to which it appends, where nothing else can explain a shortfall. */
export function removalHint(call: Call, parent: Call, appended: readonly Position[]): RemovalHint | undefined {
  if (!call.tokens || !parent.tokens || call.compaction) return undefined;
  const { input, output, thinking, way } = parent.tokens;
  const inputGrowth = call.tokens.input - input;
  // The visible part of the answer must show in the input, or these figures are not the API's.
  const shortfall = inputGrowth > Math.max(0, (output - thinking) / 2) && inputGrowth < thinking / 2;
  const isHint =
    thinking >= LEAST_THINKING_TOKENS &&
    shortfall &&
    way === call.tokens.way &&
    mustGrow(parent, appended) &&
    // A gateway that leaves cached tokens out of its figures gives an input too small for the history's own text.
    call.tokens.input * MOST_CHARS_PER_TOKEN >= call.request.textChars;
  return isHint ? { thinkingTokens: thinking, inputGrowth } : undefined;
}
