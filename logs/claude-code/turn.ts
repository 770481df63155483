import type { Trigger } from "@/sdk/event";
import { asObject, type JsonObject } from "@/sdk/json";
import { triggerOf } from "@/sdk/read/trigger";
import { blocksOf } from "./line";
import type { RecordedRequest } from "./requests";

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
  /** The newest request since then. A failure names no request, and is this one's. */
  request?: RecordedRequest;

  constructor(
    readonly response?: object,
    readonly model?: string,
  ) {}

  /** What the next attempt answers. */
  trigger(): Trigger | undefined {
    if (this.isInterjected) return "interjection";
    const blocks = this.userLines.flatMap((line) => blocksOf(asObject(line.message)));
    const isOwnText = this.userLines.every(({ isMeta }) => isMeta === true);
    return isOwnText ? undefined : triggerOf({ messages: [{ role: "user", content: blocks }] });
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
