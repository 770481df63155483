import { LRUCache } from "lru-cache";
import { type Delta, KIND_LETTERS, type Outline } from "@/sdk/outline/format";

interface Lines {
  messages: Delta;
  response?: string;
}

const RECENT_SIGNATURES = 100_000;
export const THINKING_TOKEN = new RegExp(`(?<= )[${KIND_LETTERS.thinking}${KIND_LETTERS.redacted_thinking}]\\S+`, "g");

/**
 * The API never gives two answers one signature. Where a recorder has replaced them all with one word, or a mock repeats
 * one, any block would be taken for any other, so those calls are not diagnosed.
 */
export class ScrubbedSignatures {
  private readonly answers = new LRUCache<string, string>({ max: RECENT_SIGNATURES });
  private readonly scrubbed = new Set<string>();

  /** Notes a call's own signatures. The same answer may come twice, from a cache or in two logs, so its last block tells. */
  note({ messages, response = "" }: Outline): void {
    const answer = response.slice(response.lastIndexOf(" "));
    for (const token of response.match(THINKING_TOKEN) ?? []) {
      const earlier = this.answers.get(token);
      const isRepeated = (earlier ?? answer) !== answer || messages.some((line) => line.includes(token));
      if (isRepeated) this.scrubbed.add(token);
      this.answers.set(token, answer);
    }
  }

  spoil({ messages, response = "" }: Lines): boolean {
    const hasOne = (line: Delta[number]): boolean =>
      typeof line === "string" && line.match(THINKING_TOKEN)?.some((one) => this.scrubbed.has(one)) === true;
    return this.scrubbed.size > 0 && (hasOne(response) || messages.some(hasOne));
  }
}
