import { chained, digestOf, shortened } from "../digest";
import type { Message } from "../history/message";

/** What is known of a history without reading it. It grows a message at a time, and has one size. */
export interface Summary {
  messages: number;
  chars: number;
  /** Equal for the very same lines. */
  lines: number;
  /** Equal for the same content, whatever the thinking. */
  content: number;
  /** The same, of the last message alone. */
  last: number;
  endsInSystem: boolean;
  hasAnswer: boolean;
  thinking: number;
  /** Equal for the same last compaction block, and 0 without one. */
  cut: number;
  /** The length of the text since the last compaction block. */
  textChars: number;
}

export const NO_MESSAGES: Summary = {
  messages: 0,
  chars: 0,
  lines: 0,
  content: 0,
  last: 0,
  endsInSystem: false,
  hasAnswer: false,
  thinking: 0,
  cut: 0,
  textChars: 0,
};

export function followedBy(summary: Summary, message: Message): Summary {
  return {
    messages: summary.messages + 1,
    chars: summary.chars + message.line.length,
    lines: chained(summary.lines, message.lineDigest),
    content: chained(summary.content, message.contentDigest),
    last: shortened(message.contentDigest),
    endsInSystem: message.role === "system",
    hasAnswer: summary.hasAnswer || message.role === "assistant",
    thinking: summary.thinking + message.thinking.length,
    cut: message.cut ? shortened(digestOf(message.cut.id ?? message.cut.digest)) : summary.cut,
    textChars: (message.cut ? 0 : summary.textChars) + message.textChars,
  };
}

/** A message at its place in a request. */
export interface Position {
  before: Summary;
  message: Message;
}

export function positionsOf(start: Summary, messages: readonly Message[]): Position[] {
  let summary = start;
  return messages.map((message) => {
    const before = summary;
    summary = followedBy(before, message);
    return { before, message };
  });
}

export function endOf(start: Summary, positions: readonly Position[]): Summary {
  const last = positions.at(-1);
  return last ? followedBy(last.before, last.message) : start;
}
