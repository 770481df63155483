import type { Trigger } from "@/sdk/event";
import { asObject, type JsonObject } from "@/sdk/json";
import { triggerOf } from "@/sdk/read/trigger";
import type { Attempt } from "./attempt";
import { blocksOf } from "./line";
import { type RecordedRequest, sendsThinking } from "./requests";

/** Claude Code also queues its own notices, and messages from other agents. */
export function isInterjection({ type, commandMode, origin, isMeta }: JsonObject): boolean {
  const isHuman = (asObject(origin).kind ?? "human") === "human" && isMeta !== true;
  return type === "queued_command" && commandMode === "prompt" && isHuman;
}

/** One agent's newest response, and what has been said since it began. */
export class Turn {
  readonly content: JsonObject[] = [];
  readonly userLines: JsonObject[] = [];
  isInterjected = false;
  /** The requests since the last thing said. A failure names no request, and is the newest one's. */
  requests: RecordedRequest[] = [];

  constructor(
    readonly response?: Attempt,
    readonly model?: string,
  ) {}

  /** What the next attempt answers. */
  trigger(): Trigger | undefined {
    if (this.isInterjected) return "interjection";
    const blocks = this.userLines.flatMap((line) => blocksOf(asObject(line.message)));
    const isOwnText = this.userLines.every(({ isMeta }) => isMeta === true);
    return isOwnText ? undefined : triggerOf({ messages: [{ role: "user", content: blocks }] });
  }

  /** The request that made Claude Code remove its thinking and try again. Its retry may be recorded already. */
  refusedRequest(): RecordedRequest | undefined {
    const newest = this.requests.at(-1);
    return this.requests.findLast(
      (request) =>
        !request.isAnswered &&
        request.params.model === newest?.params.model &&
        (sendsThinking(request) ?? request !== newest),
    );
  }

  /** Whether a later line shows that the response is over. A tool's result does not: tools start while it streams. */
  isOver(): boolean {
    const blocks = this.userLines.flatMap((line) => blocksOf(asObject(line.message)));
    return this.requests.length > 0 || blocks.some(({ type }) => type !== "tool_result");
  }

  /** Each message that a request could make of these lines. The results of parallel tool calls share one. */
  possibleMessages(): JsonObject[] {
    const said = this.userLines.map((line) => blocksOf(asObject(line.message)));
    const callOf = ({ tool_use_id }: JsonObject): number => {
      const index = this.content.findIndex(({ id }) => id !== undefined && id === tool_use_id);
      return index < 0 ? this.content.length : index;
    };
    const joined = said.length > 1 ? [said.flat(), said.flat().sort((a, b) => callOf(a) - callOf(b))] : [];
    return [
      { role: "assistant", content: this.content },
      ...[...said, ...joined].map((content) => ({ role: "user", content })),
    ];
  }
}
