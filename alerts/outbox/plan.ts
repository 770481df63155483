import type { Severity } from "@/domain/alerts/options";
import { type Heard, isEnd, type NoticeKind, type Word } from "@/domain/alerts/word";
import type { Audience } from "../channels/kinds";

/** How an incident, an alert or the disk stands, as far as one channel is concerned. */
export type Status =
  | { state: "firing"; severity: Severity; facts?: string[]; acknowledged?: boolean; kind?: NoticeKind }
  /** Not over, but there is no firing to announce: it is recovering, has no data, or is silenced. */
  | { state: "quiet"; silenced: boolean; acknowledged?: boolean }
  | { state: "ended"; silenced: boolean; kind: NoticeKind };

export interface Listener {
  audience: Audience;
  paused: boolean;
  /** Its latest attempt failed. */
  failing: boolean;
}

export interface Queued {
  word: Word;
  /** An attempt is under way, so it cannot be taken back. */
  sending: boolean;
}

/** All that one channel was told, and is about to be told, of one topic. */
export interface Thread<Message extends Queued = Queued> {
  heard: Heard | null;
  /** Oldest first. */
  queue: readonly Message[];
}

export interface Plan<Message> {
  withdraw: Message[];
  say?: Word;
}

function isOpen(word: Heard | null): word is Heard {
  return word !== null && (!isEnd(word) || word.doubt === "tried");
}

function firingWord(
  said: Heard | null,
  status: Extract<Status, { state: "firing" }>,
  { audience, failing }: Listener,
  newKey: string,
): Word | undefined {
  const { severity, facts = [], acknowledged = false } = status;
  const keys = isOpen(said) ? said.keys : [];
  // A second trigger under an open key notifies nobody, so whatever must be heard gets a key of its own.
  const announce = (kind: NoticeKind): Word => ({ kind, severity, facts, acknowledged, keys: [...keys, newKey] });
  if (!said || isEnd(said)) return announce(status.kind ?? "opened");
  if (status.kind ? status.kind !== said.kind : severity === "page" && said.severity === "ticket") {
    return announce(status.kind ?? "escalated");
  }
  const { doubt, ...again } = said;
  const news = facts.filter((fact) => !said.facts.includes(fact));
  const updated = { ...again, facts: [...said.facts, ...news] };
  // A message that was given up is tried again only once the channel is known to work.
  if (doubt) return doubt === "tried" || !failing ? updated : undefined;
  return audience === "people" && !acknowledged && news.length > 0 ? { ...updated, kind: "updated" } : undefined;
}

/** What to tell a channel whose last word was `said`. */
function nextWord(said: Heard | null, status: Status, listener: Listener, newKey: string): Word | undefined {
  if (status.state === "ended") {
    if (!isOpen(said)) return undefined;
    const { doubt: _, ...word } = said;
    return { ...word, kind: status.kind };
  }
  const firing = status.state === "firing" && !listener.paused && firingWord(said, status, listener, newKey);
  if (firing) return firing;
  const awaitsAcknowledgement = said && !isEnd(said) && !said.doubt && !said.acknowledged;
  if (listener.audience !== "pager" || !status.acknowledged || !awaitsAcknowledgement) return undefined;
  return { ...said, kind: "acknowledged", acknowledged: true };
}

/**
 * The one decision behind every message. It compares what a channel was told with how things stand, so running it
 * again changes nothing, and it does not matter which change led here.
 */
export function plan<Message extends Queued>(
  { heard, queue }: Thread<Message>,
  status: Status,
  listener: Listener,
  newKey: string,
): Plan<Message> {
  const waiting = queue.filter(({ sending }) => !sending);
  const out = queue.find(({ sending }) => sending)?.word ?? heard;
  const after = (said: Heard | null): Word | undefined => nextWord(said, status, listener, newKey);
  const isMuted = listener.paused || (status.state !== "firing" && status.silenced);

  if (isMuted && listener.audience === "people") return { withdraw: waiting };
  if (isMuted || (status.state === "ended" && status.kind === "erased")) {
    // A program keeps a firing open until it hears otherwise, so nothing holds back an end or an acknowledgement.
    const owed = waiting.find(({ word }, place) => isEnd(word) || (place === 0 && word.kind === "acknowledged"));
    const kept = isOpen(out) ? owed : undefined;
    return { withdraw: waiting.filter((message) => message !== kept), say: after(kept?.word ?? out) };
  }
  const say = after(waiting.at(-1)?.word ?? out);
  // A webhook gets every change. For the others, the newest word replaces one that is still waiting.
  if (!say || listener.audience === "program") return { withdraw: [], say };
  const isBehindTrigger = say.kind === "acknowledged" && waiting.length > 0;
  return isBehindTrigger ? { withdraw: [], say } : { withdraw: waiting, say: after(out) };
}
