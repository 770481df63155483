import type { Trigger } from "@/sdk/event";
import { asObject, type JsonObject } from "@/sdk/json";
import type { PrivacyOptions } from "@/sdk/read/exchange";
import { wireText } from "@/sdk/text";
import type { Place } from "../record";
import type { Attempt } from "./attempt";
import { RecordedRequests } from "./requests";
import { isInterjection, Turn } from "./turn";

/** A session that an older version began has few more turns than this in one request. */
const MOST_UNREAD_TURNS = 2_000;

/** Follows one file, for all that its responses' own lines do not say: their requests, triggers and senders. */
export class Session {
  readonly requests: RecordedRequests;
  /** The Agent SDK's stream names its version only once. */
  version?: string;
  organization?: string;
  private readonly turns = new Map<unknown, Turn>();
  /** Digesting messages is most of the work, and is in vain in a file that records no request. */
  private readonly unread: Turn[] = [];
  private recordsRequests = false;

  constructor(
    readonly file: string,
    privacy: PrivacyOptions,
  ) {
    this.requests = new RecordedRequests(privacy);
  }

  /** Gives whether the line is part of the record of a request. */
  follow(line: JsonObject, place: Place): boolean {
    const attachment = asObject(line.attachment);
    const turn = this.turnOf(line);
    this.version = wireText(line.version) ?? this.version;
    if (attachment.type === "credential_org") this.organization = wireText(attachment.organizationUuid);
    else if (isInterjection(attachment)) turn.isInterjected = true;
    else if (line.type === "user") {
      turn.userLines.push({ message: line.message, isMeta: line.isMeta });
      turn.requests = [];
    } else if (line.type === "result") this.turns.clear();
    else if (line.type === "api-request-shape") this.requests.addShape(line);
    else if (line.type === "api-request-blob") this.requests.addMessage(asObject(line.message), line.hash);
    else if (line.type === "api-request") {
      this.recordsRequests = true;
      this.remember(turn);
      turn.requests.push(this.requests.addRequest(line, place));
    }
    return /^api-request(-shape|-blob)?$/.test(String(line.type));
  }

  /** The turn of the agent or sub-agent that wrote the line. */
  turnOf({ agentId }: JsonObject): Turn {
    const turn = this.turns.get(agentId) ?? new Turn();
    this.turns.set(agentId, turn);
    return turn;
  }

  /** The Agent SDK's stream leaves out what people say, so a trigger read from it would hide every interjection. */
  triggerOf(line: JsonObject): Trigger | undefined {
    return line.isFromStream ? undefined : this.turnOf(line).trigger();
  }

  begin(line: JsonObject, response: Attempt, model: string | undefined): Turn {
    this.remember(this.turnOf(line));
    const turn = new Turn(response, model);
    this.turns.set(line.agentId, turn);
    return turn;
  }

  /** The newest response of each agent, unless a later line shows that it is over. */
  openResponses(): (Attempt | undefined)[] {
    return [...this.turns.values()].filter((turn) => !turn.isOver()).map(({ response }) => response);
  }

  private remember(turn: Turn): void {
    this.unread.push(turn);
    if (this.unread.length > MOST_UNREAD_TURNS) this.unread.shift();
    if (!this.recordsRequests) return;
    for (const message of this.unread.splice(0).flatMap((one) => one.possibleMessages()))
      this.requests.addMessage(message);
  }
}
