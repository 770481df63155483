import type { ConversationCall } from "./call";
import { type Agent, agentOf, isSameAgent } from "./helpers";
import type { History } from "./history";

/** The refusals of one history that no answer has followed. */
export interface Refusal {
  history: number | null;
  agent?: Agent;
  since: number;
  attempts: number;
}

const REMEMBERED = 30;

export function noteRefusal(refusals: Refusal[], call: ConversationCall, { id }: History): void {
  const at = refusals.findIndex(({ history }) => history === id);
  // Past the limit the oldest is counted with the newest, so that none is forgotten.
  const [earlier] = at >= 0 || refusals.length >= REMEMBERED ? refusals.splice(Math.max(at, 0), 1) : [];
  const since = earlier && at >= 0 ? earlier.since : call.time;
  refusals.push({ history: id, agent: agentOf(call), since, attempts: 1 + (earlier?.attempts ?? 0) });
}

/**
 * The one meaning of "recovered". An answer ends a refusal if it is on the refused history, or on one that the same
 * agent began afterwards, as from a summary. A sub-agent's answer does not end its parent's, but the parent's ends a
 * sub-agent's. Without outlines, any answer does.
 */
export function recovers(answer: ConversationCall, history: History, refusal: Refusal, leading?: Agent): boolean {
  const agent = agentOf(answer);
  if (!agent || !refusal.agent || history.id === refusal.history) return true;
  if (isSameAgent(agent, refusal.agent)) return history.beganAt !== null && history.beganAt >= refusal.since;
  return leading !== undefined && isSameAgent(agent, leading) && !isSameAgent(refusal.agent, leading);
}
