/** Tells a conversation's own turns from helper calls, such as one for a title. */
import { type ConversationCall, hasThought } from "./call";

/** Who a request speaks as. Two are another agent if `system` differs, and also the model or the tools. */
export interface Agent {
  model: string;
  tools: number;
  system: number;
}

/** Those who have taken turns in a conversation. The first leads it, and the others are sub-agents or took it over. */
export interface Cast {
  agents: Agent[];
  /** False while the first is a guess, because no call has been continued or has replayed thinking. */
  isCertain: boolean;
  /** The latest helper calls. */
  helpers: { ref: number; time: number }[];
  /** The time of the latest one that is no longer among them. */
  forgottenUntil?: number;
}

const REMEMBERED = { agents: 20, helpers: 50 };

export function agentOf({ link, source }: ConversationCall): Agent | undefined {
  return link && !link.continuesThread ? { model: source.model, tools: link.tools, system: link.system } : undefined;
}

const isEquippedAlike = (a: Agent, b: Agent): boolean => a.model === b.model && a.tools === b.tools;

export const isSameAgent = (a: Agent, b: Agent): boolean => a.system === b.system || isEquippedAlike(a, b);

const isMarked = ({ trigger }: ConversationCall): boolean => trigger === "helper";

/** The `ref` of each call that one of these continues. */
export function continuedIn(calls: readonly ConversationCall[]): Set<number | undefined> {
  return new Set(calls.map(({ link }) => link?.parentRef));
}

function isCertainTurn(call: ConversationCall, continued: ReadonlySet<number | undefined>): boolean {
  const { link } = call;
  return link !== undefined && !isMarked(call) && (link.sentThinking > 0 || continued.has(link.ref));
}

/** A helper call can come first, so the leading agent is sought among all the calls. */
export function castOf(calls: readonly ConversationCall[], continued: ReadonlySet<number | undefined>): Cast {
  const certain = calls.find((call) => agentOf(call) && isCertainTurn(call, continued));
  const possible = calls.filter((call) => agentOf(call) && !isMarked(call));
  const leading = certain ?? possible.find(hasThought) ?? possible[0];
  const agent = leading && agentOf(leading);
  return { agents: agent ? [agent] : [], isCertain: certain !== undefined, helpers: [] };
}

/** Whether a later call could change which of the earlier ones are helper calls. */
export function changesCast({ agents, isCertain, helpers, forgottenUntil }: Cast, call: ConversationCall): boolean {
  const { parentRef, parentTime = Infinity } = call.link ?? {};
  if (helpers.some(({ ref }) => ref === parentRef) || parentTime <= (forgottenUntil ?? -Infinity)) return true;
  const agent = agentOf(call);
  if (!agent) return false;
  return !isCertain && (agents.length !== 1 || helpers.length > 0 || !isEquippedAlike(agent, agents[0] as Agent));
}

/** Notes the next call, and says whether it is a helper call. */
export function castCall(cast: Cast, call: ConversationCall, continued: ReadonlySet<number | undefined>): boolean {
  const agent = agentOf(call);
  if (!agent || !call.link || isMarked(call)) return isMarked(call);
  const isCertain = isCertainTurn(call, continued);
  if (!isCertain && !cast.agents.some((known) => isSameAgent(known, agent))) {
    if (cast.helpers.push({ ref: call.link.ref, time: call.time }) > REMEMBERED.helpers)
      cast.forgottenUntil = cast.helpers.shift()?.time;
    return true;
  }
  cast.isCertain ||= isCertain || call.link.parentRef !== undefined;
  const known = cast.agents.find((each) => isEquippedAlike(each, agent));
  if (known) known.system = agent.system;
  else if (cast.agents.push(agent) > REMEMBERED.agents) cast.agents.splice(1, 1);
  return false;
}
