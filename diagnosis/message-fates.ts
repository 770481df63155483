import type { MessageFate } from "@/domain/calls/replies";
import { toIso } from "@/domain/time";
import { type Outline, ROLE_LETTERS } from "@/sdk/outline/format";
import type { CallKey } from "./calls/call";
import { createMessageReader, type MessageReader } from "./history/message";

/** A message that is being followed: the call that first sent it, and the digests of its text blocks. */
interface Followed {
  origin: CallKey;
  texts: string[];
}

const isAnswer = (line: string): boolean => line[0] === ROLE_LETTERS.assistant;

/** Its thinking names an answer best. Its other blocks serve where there is none, or the client has stripped it. */
function answerKeys(line: string | undefined, read: MessageReader): string[] {
  if (line === undefined) return [];
  const { thinking, content } = read(line);
  return [thinking, content].map((blocks) => blocks.map(({ digest }) => digest).join()).filter(Boolean);
}

function countTexts(lines: readonly string[], read: MessageReader): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of lines) {
    if (isAnswer(line)) continue;
    for (const { kind, digest } of read(line).content) {
      if (kind === "text") counts.set(digest, (counts.get(digest) ?? 0) + 1);
    }
  }
  return counts;
}

/**
 * Follows the newest text of each `wanted` call through the calls that continue its answer. A fork from an earlier
 * turn never had that text, so it trims nothing. A text that stands twice in a request is followed no further, because
 * its copies cannot be told apart. Where branches differ, the latest one counts.
 */
export async function messageFates<Call extends CallKey & Pick<Outline, "response" | "previous_message_id">>(
  lineage: readonly Call[],
  wanted: (call: Call) => boolean,
  messagesOf: (call: Call) => Promise<string[]>,
): Promise<Map<CallKey, MessageFate>> {
  const read = createMessageReader();
  const fates = new Map<CallKey, MessageFate>();
  const followedAfter = new Map<string | undefined, Followed[]>();
  for (const call of lineage.toSorted((a, b) => a.time - b.time)) {
    const { response, previous_message_id } = call;
    // A thread's history stays with the API, where the client cannot trim it.
    if (previous_message_id !== undefined || response === undefined) continue;
    const messages = await messagesOf(call);
    const lastAnswer = messages.findLastIndex(isAnswer);
    const inherited = followedAfter.get(answerKeys(messages[lastAnswer], read)[0]) ?? [];
    const newest = wanted(call) ? [...countTexts(messages.slice(lastAnswer + 1), read).keys()] : [];
    const followed = newest.length > 0 ? [...inherited, { origin: call, texts: newest }] : inherited;
    const sent = countTexts(followed.length > 0 ? messages : [], read);

    const stillWhole = followed.filter(({ origin, texts }) => {
      if (texts.some((text) => (sent.get(text) ?? 0) > 1)) return false;
      const left = texts.filter((text) => sent.has(text)).length;
      const state = left === texts.length ? "kept" : left === 0 ? "trimmed" : "partly_trimmed";
      if (origin !== call) fates.set(origin, { state, call: { id: call.id, time: toIso(call.time) } });
      return state === "kept";
    });
    // Nor can two equal answers be told apart.
    for (const key of answerKeys(response, read)) followedAfter.set(key, followedAfter.has(key) ? [] : stillWhole);
  }
  return fates;
}
